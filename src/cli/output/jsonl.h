/* JSON Lines: always valid UTF-8, and as harmless in a terminal as text is. Each function takes the
 * value's key, which is NULL inside an array and for a line's own object. */
#ifndef MCIDX_CLI_OUTPUT_JSONL_H
#define MCIDX_CLI_OUTPUT_JSONL_H

#include "base/buf.h"
#include "base/vec.h"

#include <stdint.h>
#include <stdio.h>

/* Start from {stream}. */
struct jsonl {
    FILE *stream;
    struct buf line; /* until it is whole */
    int depth;
    bool needs_comma, has_begun;
};

/* Closing the outermost object ends the line. */
void jsonl_open(struct jsonl *json, const char *key);
void jsonl_close(struct jsonl *json);
void jsonl_open_array(struct jsonl *json, const char *key);
void jsonl_close_array(struct jsonl *json);

/* NULL and "no value" are null. */
void jsonl_text(struct jsonl *json, const char *key, const char *text);
void jsonl_str(struct jsonl *json, const char *key, struct str text);
void jsonl_texts(struct jsonl *json, const char *key, struct cstr_vec texts);

void jsonl_int(struct jsonl *json, const char *key, int64_t number);
void jsonl_bool(struct jsonl *json, const char *key, bool value);

/* Null for 0, which is no line. */
void jsonl_line_number(struct jsonl *json, const char *key, int64_t line);

/* `word` must be valid JSON as it is. */
void jsonl_word(struct jsonl *json, const char *key, const char *word);

void jsonl_release(struct jsonl *json);

#endif
