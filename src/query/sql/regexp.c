#include "query/sql/regexp.h"

#include "base/buf.h"
#include "base/memory.h"

#include <stdlib.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

struct pattern {
    pcre2_code *code;
    pcre2_match_data *match;
};

static void release_pattern(void *context) {
    struct pattern *pattern = context;
    pcre2_match_data_free(pattern->match);
    pcre2_code_free(pattern->code);
    free(pattern);
}

static void fail(sqlite3_context *context, const char *what, int number) {
    PCRE2_UCHAR cause[200];
    struct error error = {0};
    pcre2_get_error_message(number, cause, sizeof cause);
    error_record(&error, 0, "%s: %s", what, (const char *)cause);
    sqlite3_result_error(context, error.message, -1);
}

/* Where Python and PCRE2 spell a thing differently: {,3} and \Z. */
static void respell(struct buf *out, const char *pattern) {
    for (const char *at = pattern; *at; at++) {
        buf_add_char(out, *at);
        if (*at == '\\' && at[1]) {
            at++;
            buf_add_char(out, (char)(*at == 'Z' ? 'z' : *at));
        } else if (*at == '{' && at[1] == ',' && at[2 + strspn(at + 2, "0123456789")] == '}') {
            buf_add_char(out, '0');
        }
    }
}

/* Returns NULL after reporting an error. */
static struct pattern *compile(sqlite3_context *context, PCRE2_SPTR text) {
    /* ALT_BSUX reads \u00e9 as Python does. */
    const uint32_t options =
        PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF | PCRE2_ALT_BSUX | PCRE2_NEVER_BACKSLASH_C;
    int number;
    PCRE2_SIZE offset;
    struct buf spelled = {0};
    respell(&spelled, (const char *)text);
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)buf_cstr(&spelled), PCRE2_ZERO_TERMINATED, options,
                                     &number, &offset, NULL);
    buf_release(&spelled);
    if (!code) {
        fail(context, "bad regular expression", number);
        return NULL;
    }
    struct pattern *pattern = memory_zeroed(1, sizeof *pattern);
    *pattern = (struct pattern){code, pcre2_match_data_create(1, NULL)};
    if (!pattern->match)
        memory_exhausted();
    return pattern;
}

static void sql_regexp(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    PCRE2_SPTR text = sqlite3_value_text(values[0]), subject = sqlite3_value_text(values[1]);
    if (!text || !subject)
        return;
    struct pattern *kept = sqlite3_get_auxdata(context, 0);
    struct pattern *pattern = kept ? kept : compile(context, text);
    if (!pattern)
        return;
    int found = pcre2_match(pattern->code, subject, (PCRE2_SIZE)sqlite3_value_bytes(values[1]), 0,
                            0, pattern->match, NULL);
    if (found < PCRE2_ERROR_NOMATCH)
        fail(context, "cannot match a regular expression", found);
    else
        sqlite3_result_int(context, found >= 0);
    if (!kept)
        sqlite3_set_auxdata(context, 0, pattern, release_pattern);
}

void regexp_install(struct db *db) {
    sqlite3_create_function(db->handle, "regexp", 2, SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL,
                            sql_regexp, NULL, NULL);
}
