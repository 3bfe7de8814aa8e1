#include "query/sql/regexp.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <ctype.h>
#include <locale.h>
#include <regex.h>
#include <stdlib.h>

#ifdef __APPLE__
#include <xlocale.h>
#define UTF8_LOCALE "UTF-8"
#define SYNTAX_FLAGS (REG_EXTENDED | REG_ENHANCED) /* for \b */
#else
#define UTF8_LOCALE "C.UTF-8"
#define SYNTAX_FLAGS REG_EXTENDED
#endif

/* regcomp() writes each repetition out and recurses on the result, so both are bounded here. */
enum { LARGEST = 1000, DEEPEST = 20 };

/* What a part of a pattern comes to. */
struct extent {
    size_t size; /* with its repetitions written out */
    bool has_anchor;
};

/* Rewrites Python's syntax as POSIX's extended one. */
struct translator {
    const char *at;
    struct buf out;
    struct error error;
};

static bool take(struct translator *t, const char *text) {
    bool is_there = cstr_starts_with(t->at, text);
    t->at += is_there ? strlen(text) : 0;
    return is_there;
}

/* What \d, \s or \w holds, as between brackets. */
static const char *class_named(char letter) {
    return letter == 'd'   ? "0-9"
           : letter == 's' ? "[:space:]"
           : letter == 'w' ? "[:alnum:]_"
                           : NULL;
}

/* One character, which a backslash may precede. */
static struct str take_character(struct translator *t) {
    if (take(t, "\\n") || take(t, "\\t") || take(t, "\\r"))
        return t->at[-1] == 'n' ? STR("\n") : t->at[-1] == 't' ? STR("\t") : STR("\r");
    if (take(t, "\\") && isalnum((unsigned char)*t->at))
        error_record(&t->error, 0, "\\%c is not supported there", *t->at);
    if (!*t->at) {
        error_record(&t->error, 0, "it ends too soon");
        return STR("");
    }
    struct str character = {t->at, utf8_at(str_from(t->at), 0).len};
    t->at += character.len;
    return character;
}

/* POSIX has no escapes between brackets, but spells a character as [.c.] there. */
static void translate_set_character(struct translator *t) {
    struct str character = take_character(t);
    bool is_special = character.len == 1 && strchr("[]^-", character.data[0]);
    buf_format(&t->out, is_special ? "[.%.*s.]" : "%.*s", (int)character.len, character.data);
}

static void translate_set(struct translator *t) {
    buf_add_cstr(&t->out, take(t, "^") ? "[^" : "[");
    do {
        const char *class_end = cstr_starts_with(t->at, "[:") ? strstr(t->at, ":]") : NULL;
        if (class_end) {
            buf_add(&t->out, (struct str){t->at, (size_t)(class_end + 2 - t->at)});
            t->at = class_end + 2;
        } else if (t->at[0] == '\\' && class_named(t->at[1])) {
            buf_add_cstr(&t->out, class_named(t->at[1]));
            t->at += 2;
        } else {
            translate_set_character(t);
            if (!cstr_starts_with(t->at, "-]") && take(t, "-")) {
                buf_add_char(&t->out, '-');
                translate_set_character(t);
            }
        }
    } while (!error_is_set(&t->error) && !take(t, "]"));
    buf_add_char(&t->out, ']');
}

static bool translate_anchor(struct translator *t) {
    static const char *const anchors[][2] = {{"^", "^"},   {"\\A", "^"},   {"$", "$"},
                                             {"\\Z", "$"}, {"\\b", "\\b"}, {"\\B", "\\B"}};
    for (size_t i = 0; i < COUNT_OF(anchors); i++) {
        if (take(t, anchors[i][0])) {
            buf_add_cstr(&t->out, anchors[i][1]);
            return true;
        }
    }
    return false;
}

static struct extent translate_branches(struct translator *t, int depth);

static struct extent translate_group(struct translator *t, int depth) {
    if (!take(t, "?:") && *t->at == '?')
        error_record(&t->error, 0, "of (?...), only (?:...) and a leading (?i) are supported");
    if (depth == DEEPEST)
        error_record(&t->error, 0, "it nests deeper than the limit of %d groups", DEEPEST);
    buf_add_char(&t->out, '(');
    struct extent inner = translate_branches(t, depth + 1);
    if (!take(t, ")"))
        error_record(&t->error, 0, "a ( is never closed");
    buf_add_char(&t->out, ')');
    return (struct extent){inner.size + 1, inner.has_anchor};
}

static struct extent translate_atom(struct translator *t, int depth) {
    if (take(t, "("))
        return translate_group(t, depth);
    if (translate_anchor(t)) /* The C library multiplies the states around each. */
        return (struct extent){LARGEST / 20, true};
    const char *class = *t->at == '\\' ? class_named((char)tolower((unsigned char)t->at[1])) : NULL;
    if (class) {
        buf_format(&t->out, "[%s%s]", isupper((unsigned char)t->at[1]) ? "^" : "", class);
        t->at += 2;
    } else if (take(t, "[")) {
        translate_set(t);
    } else if (take(t, ".")) {
        buf_add_cstr(&t->out, "[^\n]");
    } else if (strchr("*+?", *t->at)) {
        error_record(&t->error, 0, "%c has nothing to repeat", *t->at);
    } else {
        struct str character = take_character(t);
        if (character.len == 1 && strchr("\\.[(){*+?|^$", character.data[0]))
            buf_add_char(&t->out, '\\');
        buf_add(&t->out, character);
    }
    return (struct extent){1};
}

/* Returns how many copies of the atom before it a quantifier makes, and 0 if there is none. */
static size_t translate_quantifier(struct translator *t) {
    size_t len = *t->at == '{' ? strspn(t->at + 1, "0123456789,") : 0;
    size_t copies = 0;
    if (take(t, "*") || take(t, "+") || take(t, "?")) {
        buf_add_char(&t->out, t->at[-1]);
        copies = t->at[-1] == '+' ? 2 : 1;
    } else if (len && t->at[len + 1] == '}') {
        struct str counts = {t->at + 1, len};
        size_t least = strtoul(counts.data, NULL, 10);
        size_t most = strtoul(str_after_last(counts, ',').data, NULL, 10);
        buf_format(&t->out, "{%s%.*s}", *counts.data == ',' ? "0" : "", (int)len, counts.data);
        t->at += len + 2;
        copies =
            least > LARGEST || most > LARGEST ? LARGEST + 1 : (least > most ? least : most) + 1;
    }
    if (copies) /* Laziness changes what is matched, but not whether. */
        take(t, "?");
    return copies;
}

static struct extent translate_branches(struct translator *t, int depth) {
    struct extent all = {0};
    while (*t->at && *t->at != ')' && !error_is_set(&t->error)) {
        struct extent part = {1};
        if (take(t, "|")) {
            buf_add_char(&t->out, '|');
        } else {
            part = translate_atom(t, depth);
            size_t copies = translate_quantifier(t);
            if (copies && part.has_anchor && t->out.data[t->out.len - 1] != '?')
                error_record(&t->error, 0, "an anchor cannot be repeated");
            part.size *= copies ? copies : 1;
        }
        all = (struct extent){all.size + part.size, all.has_anchor || part.has_anchor};
        if (all.size > LARGEST)
            error_record(&t->error, 0, "it comes to more than the limit of %d parts", LARGEST);
    }
    return all;
}

static void release_pattern(void *pattern) {
    regfree(pattern);
    free(pattern);
}

/* Returns NULL after reporting an error. */
static regex_t *compile(sqlite3_context *context, const char *text) {
    struct translator t = {text};
    int flags = SYNTAX_FLAGS | REG_NOSUB | (take(&t, "(?i)") ? REG_ICASE : 0);
    translate_branches(&t, 0);
    if (*t.at)
        error_record(&t.error, 0, "a ) closes nothing");
    regex_t *pattern = memory_zeroed(1, sizeof *pattern);
    int status = error_is_set(&t.error) ? 0 : regcomp(pattern, buf_cstr(&t.out), flags);
    if (status)
        regerror(status, pattern, t.error.message, sizeof t.error.message);
    buf_release(&t.out);
    if (!error_is_set(&t.error))
        return pattern;
    free(pattern);
    error_add_context(&t.error, "bad regular expression");
    sqlite3_result_error(context, t.error.message, -1);
    return NULL;
}

static void sql_regexp(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const char *text = (const char *)sqlite3_value_text(values[0]);
    const char *subject = (const char *)sqlite3_value_text(values[1]);
    if (!text || !subject)
        return;
    locale_t before = uselocale(sqlite3_user_data(context));
    regex_t *kept = sqlite3_get_auxdata(context, 0);
    regex_t *pattern = kept ? kept : compile(context, text);
    if (pattern)
        sqlite3_result_int(context, regexec(pattern, subject, 0, NULL, 0) == 0);
    if (pattern && !kept)
        sqlite3_set_auxdata(context, 0, pattern, release_pattern);
    uselocale(before);
}

static void release_locale(void *locale) {
    if (locale)
        freelocale(locale);
}

void regexp_install(struct db *db) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, UTF8_LOCALE, (locale_t)0);
    sqlite3_create_function_v2(db->handle, "regexp", 2, SQLITE_UTF8 | SQLITE_DETERMINISTIC, utf8,
                               sql_regexp, NULL, NULL, release_locale);
}
