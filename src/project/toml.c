#include "project/toml.h"

#include "base/utf8.h"

#include <ctype.h>
#include <stdlib.h>

enum { DEEPEST = 64, LONGEST_PATH = 256 }; /* The wanted key is within both. */

struct scan {
    struct arena *arena;
    const char *at;
    struct str table, key; /* full paths, with a dot after each part */
    struct buf path, text;
    struct toml_finding finding;
};

static bool take(struct scan *scan, const char *text) {
    bool is_there = cstr_starts_with(scan->at, text);
    scan->at += is_there ? strlen(text) : 0;
    return is_there;
}

static void skip_space(struct scan *scan) {
    for (scan->at += strspn(scan->at, " \t\r\n"); *scan->at == '#';) {
        scan->at += strcspn(scan->at, "\n");
        scan->at += strspn(scan->at, " \t\r\n");
    }
}

/* After the backslash. */
static void read_escape(struct scan *scan) {
    static const char letters[] = "btnfr";
    char letter = *scan->at;
    if (!letter || isspace((unsigned char)letter)) {
        scan->at += strspn(scan->at, " \t\r\n");
        return;
    }
    scan->at++;
    size_t count = letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
    char digits[9] = {0};
    for (size_t i = 0; i < count && isxdigit((unsigned char)*scan->at); i++)
        digits[i] = *scan->at++;
    if (count)
        utf8_add(&scan->text, (uint32_t)strtoul(digits, NULL, 16) % 0x110000);
    else if (strchr(letters, letter))
        buf_add_char(&scan->text, "\b\t\n\f\r"[strchr(letters, letter) - letters]);
    else
        buf_add_char(&scan->text, letter);
}

/* Reads a string of any of the four kinds into `text`, if one is next. */
static bool read_string(struct scan *scan) {
    static const char *const quotes[] = {"\"\"\"", "'''", "\"", "'", NULL};
    const char *const *quote = quotes;
    while (*quote && !take(scan, *quote))
        quote++;
    if (!*quote)
        return false;
    buf_clear(&scan->text);
    bool is_long = (*quote)[1];
    if (is_long && !take(scan, "\n"))
        take(scan, "\r\n");
    while (*scan->at && !take(scan, *quote)) {
        if (**quote == '"' && take(scan, "\\"))
            read_escape(scan);
        else
            buf_add_char(&scan->text, *scan->at++);
    }
    while (is_long && *scan->at == **quote)
        buf_add_char(&scan->text, *scan->at++);
    return true;
}

/* key: part ('.' part)*. Adds it to the path. */
static void read_key(struct scan *scan) {
    do {
        scan->at += strspn(scan->at, " \t");
        struct str part = {scan->at, strcspn(scan->at, " \t\r\n.=[]{},#")};
        if (read_string(scan))
            part = buf_str(&scan->text);
        else
            scan->at += part.len;
        if (scan->path.len < LONGEST_PATH) {
            buf_add(&scan->path, memchr(part.data, '.', part.len) ? STR("?") : part);
            buf_add_char(&scan->path, '.');
        }
        scan->at += strspn(scan->at, " \t");
    } while (take(scan, "."));
    scan->finding.has_table |= str_starts_with(buf_str(&scan->path), scan->table);
}

static bool read_pair(struct scan *scan, int depth);

/* value: string | '[' value,* ']' | '{' pair,* '}' | anything else up to a separator */
static bool read_value(struct scan *scan, int depth) {
    skip_space(scan);
    if (read_string(scan)) {
        if (str_equal(buf_str(&scan->path), scan->key))
            scan->finding.value = arena_cstr(scan->arena, buf_str(&scan->text));
        return true;
    }
    bool is_array = take(scan, "[");
    if (!is_array && !take(scan, "{")) {
        size_t len = strcspn(scan->at, ",]}#\n");
        scan->at += len;
        return len > 0;
    }
    buf_add_cstr(&scan->path, is_array ? "[]." : "");
    for (skip_space(scan); !take(scan, is_array ? "]" : "}"); skip_space(scan))
        if (!take(scan, ",") &&
            (depth == DEEPEST || !(is_array ? read_value : read_pair)(scan, depth + 1)))
            return false;
    scan->path.len -= is_array ? strlen("[].") : 0;
    return true;
}

/* pair: key '=' value */
static bool read_pair(struct scan *scan, int depth) {
    size_t outer = scan->path.len;
    read_key(scan);
    bool ok = take(scan, "=") && read_value(scan, depth);
    scan->path.len = outer;
    return ok;
}

/* header: '[' key ']' | '[[' key ']]', after the first bracket */
static bool read_header(struct scan *scan) {
    bool is_array = take(scan, "[");
    buf_clear(&scan->path);
    read_key(scan);
    buf_add_cstr(&scan->path, is_array ? "[]." : "");
    return take(scan, is_array ? "]]" : "]");
}

struct toml_finding toml_find(struct arena *arena, const char *document, const char *table,
                              const char *key) {
    struct scan scan = {arena, document, str_from(arena_format(arena, "%s.", table)),
                        str_from(arena_format(arena, "%s.%s.", table, key))};
    bool ok = true;
    for (skip_space(&scan); ok && *scan.at; skip_space(&scan))
        ok = take(&scan, "[") ? read_header(&scan) : read_pair(&scan, 0);
    buf_release(&scan.path);
    buf_release(&scan.text);
    return ok ? scan.finding : (struct toml_finding){0};
}
