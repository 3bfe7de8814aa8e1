#include "cli/output/jsonl.h"

#include "base/utf8.h"

static void put_escaped(struct buf *out, struct utf8_char c) {
    if (c.code == '"' || c.code == '\\')
        buf_format(out, "\\%c", (int)c.code);
    else if (c.code == '\n')
        buf_add(out, STR("\\n"));
    else
        buf_format(out, "\\u%04x", c.is_valid ? (unsigned)c.code : 0xfffdU);
}

static bool is_plain(char byte) {
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
}

static void put_string(struct buf *out, struct str text) {
    buf_add_char(out, '"');
    size_t at = 0;
    for (char *to = buf_reserve(out, text.len); at < text.len && is_plain(text.data[at]); at++)
        to[at] = text.data[at];
    out->len += at;
    while (at < text.len) {
        struct utf8_char c = utf8_at(text, at);
        if (!utf8_is_printable(c) || c.code == '"' || c.code == '\\')
            put_escaped(out, c);
        else
            buf_add(out, str_slice(text, at, at + c.len));
        at += c.len;
    }
    buf_add_char(out, '"');
}

static void start_value(struct jsonl *json, const char *key) {
    if (json->needs_comma)
        buf_add_char(&json->line, ',');
    if (key) {
        put_string(&json->line, str_from(key));
        buf_add_char(&json->line, ':');
    }
    json->needs_comma = true;
}

static void open_with(struct jsonl *json, const char *key, const char *bracket) {
    jsonl_word(json, key, bracket);
    json->depth++;
    json->has_begun = true;
    json->needs_comma = false;
}

static void close_with(struct jsonl *json, char bracket) {
    buf_add_char(&json->line, bracket);
    json->needs_comma = --json->depth > 0;
    if (json->depth > 0)
        return;
    buf_add_char(&json->line, '\n');
    fwrite(json->line.data, 1, json->line.len, json->stream);
    buf_clear(&json->line);
}

void jsonl_open(struct jsonl *json, const char *key) {
    open_with(json, key, "{");
}

void jsonl_close(struct jsonl *json) {
    close_with(json, '}');
}

void jsonl_open_array(struct jsonl *json, const char *key) {
    open_with(json, key, "[");
}

void jsonl_close_array(struct jsonl *json) {
    close_with(json, ']');
}

void jsonl_word(struct jsonl *json, const char *key, const char *word) {
    start_value(json, key);
    buf_add_cstr(&json->line, word);
}

void jsonl_str(struct jsonl *json, const char *key, struct str text) {
    start_value(json, key);
    if (text.data)
        put_string(&json->line, text);
    else
        buf_add(&json->line, STR("null"));
}

void jsonl_text(struct jsonl *json, const char *key, const char *text) {
    jsonl_str(json, key, str_from(text));
}

void jsonl_texts(struct jsonl *json, const char *key, struct cstr_vec texts) {
    jsonl_open_array(json, key);
    VEC_EACH (const char *, text, texts)
        jsonl_text(json, NULL, *text);
    jsonl_close_array(json);
}

void jsonl_int(struct jsonl *json, const char *key, int64_t number) {
    start_value(json, key);
    if (number < 0)
        buf_add_char(&json->line, '-');
    buf_add_number(&json->line, number < 0 ? -(uint64_t)number : (uint64_t)number);
}

void jsonl_bool(struct jsonl *json, const char *key, bool value) {
    jsonl_word(json, key, value ? "true" : "false");
}

void jsonl_line_number(struct jsonl *json, const char *key, int64_t line) {
    if (line)
        jsonl_int(json, key, line);
    else
        jsonl_word(json, key, "null");
}

void jsonl_release(struct jsonl *json) {
    buf_release(&json->line);
}
