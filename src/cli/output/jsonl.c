#include "cli/output/jsonl.h"

#include "base/utf8.h"

#include <inttypes.h>

static void put_escaped(FILE *stream, struct utf8_char c) {
    if (c.code == '"' || c.code == '\\')
        fprintf(stream, "\\%c", (int)c.code);
    else if (c.code == '\n')
        fputs("\\n", stream);
    else
        fprintf(stream, "\\u%04x", c.is_valid ? (unsigned)c.code : 0xfffdU);
}

/* Only one thread prints, and to lock the stream for each piece would be most of the work. */
static void put(FILE *stream, struct str text) {
    for (size_t i = 0; i < text.len; i++)
        putc_unlocked(text.data[i], stream);
}

static void put_string(FILE *stream, struct str text) {
    putc_unlocked('"', stream);
    for (size_t at = 0; at < text.len;) {
        char byte = text.data[at];
        if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\') {
            putc_unlocked(byte, stream);
            at++;
            continue;
        }
        struct utf8_char c = utf8_at(text, at);
        if (!utf8_is_printable(c) || c.code == '"' || c.code == '\\')
            put_escaped(stream, c);
        else
            put(stream, str_slice(text, at, at + c.len));
        at += c.len;
    }
    putc_unlocked('"', stream);
}

static void start_value(struct jsonl *json, const char *key) {
    if (json->needs_comma)
        putc_unlocked(',', json->stream);
    if (key) {
        put_string(json->stream, str_from(key));
        putc_unlocked(':', json->stream);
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
    putc_unlocked(bracket, json->stream);
    json->needs_comma = --json->depth > 0;
    if (json->depth == 0)
        putc_unlocked('\n', json->stream);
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
    put(json->stream, str_from(word));
}

void jsonl_str(struct jsonl *json, const char *key, struct str text) {
    jsonl_word(json, key, text.data ? "" : "null");
    if (text.data)
        put_string(json->stream, text);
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
    fprintf(json->stream, "%" PRId64, number);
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
