#include "project/toml.h"

#include "base/utf8.h"

#include <ctype.h>
#include <stdlib.h>

enum { DEEPEST = 64, LONGEST_PATH = 256 };

struct scan {
    struct arena *arena;
    const char *at;
    struct ini_sections *sections;
    struct buf path; /* of the table or key in hand, with a dot after each part */
    size_t key_at;   /* where its last part starts */
    struct buf text;
    const char *counted; /* how far `line` has been counted */
    int line;
};

static int line_of(struct scan *scan) {
    for (; scan->counted < scan->at; scan->counted++)
        scan->line += *scan->counted == '\n';
    return scan->line;
}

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
static bool read_key(struct scan *scan) {
    do {
        scan->at += strspn(scan->at, " \t");
        struct str part = {scan->at, strcspn(scan->at, " \t\r\n.=[]{},#")};
        if (read_string(scan))
            part = buf_str(&scan->text);
        else
            scan->at += part.len;
        scan->key_at = scan->path.len;
        buf_add(&scan->path, part);
        buf_add_char(&scan->path, '.');
        scan->at += strspn(scan->at, " \t");
    } while (take(scan, "."));
    return scan->path.len < LONGEST_PATH;
}

/* The section for the first `len` bytes of the path. */
static struct ini_section *section_for(struct scan *scan, size_t len) {
    struct str name = {buf_str(&scan->path).data, len ? len - 1 : 0};
    struct ini_sections *sections = scan->sections;
    if (!sections->count || !str_equal(str_from(sections->items[sections->count - 1].name), name))
        VEC_PUSH(scan->arena, *sections,
                 (struct ini_section){arena_cstr(scan->arena, name), line_of(scan)});
    return &sections->items[sections->count - 1];
}

static bool read_pair(struct scan *scan, int depth);

/* value: string | '[' value,* ']' | '{' pair,* '}' | anything else up to a separator */
static bool read_value(struct scan *scan, struct ini_texts *items, int depth) {
    skip_space(scan);
    int line = line_of(scan);
    bool is_array = take(scan, "[");
    if (!is_array && !take(scan, "{")) {
        struct str text = {scan->at, strcspn(scan->at, ",]}#\r\n")};
        bool is_string = read_string(scan);
        scan->at += is_string ? 0 : text.len;
        VEC_PUSH(scan->arena, *items,
                 (struct ini_text){arena_cstr(scan->arena, is_string ? buf_str(&scan->text) : text),
                                   line});
        return text.len;
    }
    for (skip_space(scan); !take(scan, is_array ? "]" : "}"); skip_space(scan))
        if (!take(scan, ",") && (depth == DEEPEST || !(is_array ? read_value(scan, items, depth + 1)
                                                                : read_pair(scan, depth + 1))))
            return false;
    return true;
}

/* pair: key '=' value */
static bool read_pair(struct scan *scan, int depth) {
    size_t outer = scan->path.len;
    if (!read_key(scan) || !take(scan, "="))
        return false;
    size_t key_at = scan->key_at;
    struct str name = str_slice(buf_str(&scan->path), key_at, scan->path.len - 1);
    struct ini_key key = {arena_cstr(scan->arena, name), line_of(scan)};
    bool is_table = scan->at[strspn(scan->at, " \t")] == '{';
    bool ok = read_value(scan, &key.lines, depth);
    struct ini_section *section = section_for(scan, is_table ? scan->path.len : key_at);
    if (!is_table)
        VEC_PUSH(scan->arena, section->keys, key);
    scan->path.len = outer;
    return ok;
}

/* header: '[' key ']' | '[[' key ']]', after the first bracket */
static bool read_header(struct scan *scan) {
    bool is_array = take(scan, "[");
    buf_clear(&scan->path);
    return read_key(scan) && section_for(scan, scan->path.len) && take(scan, is_array ? "]]" : "]");
}

bool toml_read(struct arena *arena, const char *document, struct ini_sections *sections,
               struct error *error) {
    *sections = (struct ini_sections){0};
    struct scan scan = {arena, document, sections, .counted = document, .line = 1};
    bool ok = true;
    for (skip_space(&scan); ok && *scan.at; skip_space(&scan))
        ok = take(&scan, "[") ? read_header(&scan) : read_pair(&scan, 0);
    buf_release(&scan.path);
    buf_release(&scan.text);
    return ok || error_set(error, "%d: expected [table] or key = value", line_of(&scan));
}

bool config_load(struct arena *arena, const char *path, struct ini_sections *sections,
                 struct error *error) {
    *sections = (struct ini_sections){0};
    struct str text;
    struct error cause = {0};
    if (!ini_load(arena, path, &text, &cause))
        return error_set(error, " %s", cause.message);
    return !text.data ||
           (cstr_ends_with(path, ".toml") ? toml_read(arena, text.data, sections, error)
                                          : ini_read(arena, text, sections, error));
}
