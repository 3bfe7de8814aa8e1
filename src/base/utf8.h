/* Text that may hold anything: UTF-8, lone surrogates, stray bytes and control characters. */
#ifndef MCIDX_BASE_UTF8_H
#define MCIDX_BASE_UTF8_H

#include "base/arena.h"
#include "base/buf.h"

#include <stdint.h>

struct utf8_char {
    uint32_t code; /* the code point, or the value of a stray byte */
    size_t len;
    bool is_valid; /* false for a stray byte and for a surrogate */
};

/* Whether a byte cannot start a character. */
static inline bool utf8_is_continuation(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* Reads the character at `text.data[at]`. */
struct utf8_char utf8_at(struct str text, size_t at);

/* Appends a code point. A surrogate gets three bytes, which utf8_at() reads back. */
void utf8_add(struct buf *out, uint32_t code);

/* The number of characters in valid text. */
size_t utf8_count(struct str text);

/* False for what could steer a terminal or reorder a line, and for what is not valid. */
bool utf8_is_printable(struct utf8_char c);

/* How many bytes at the start are printable ASCII, each of which takes one column. */
size_t utf8_plain_length(struct str text);

/* The columns that a printable character takes in a terminal. */
size_t utf8_width(struct utf8_char c);

/* Appends `text` in lower case. */
void utf8_add_lower(struct buf *out, struct str text);

/* A name in NFKC, as Python compares them. One that is very long, or not valid, stays as it is. */
struct str utf8_normalise(struct arena *arena, struct str name);

/* Appends a character as a Python escape such as \n, \x1b or \ud800. */
void utf8_add_escape(struct buf *out, struct utf8_char c);

/* Appends `text` with an escape for each character that is not printable. */
void utf8_add_printable(struct buf *out, struct str text);

/* Returns a NUL-terminated copy that SQLite and its clients can hold: valid UTF-8, with escapes
 * for NUL and for what is not valid. "No value" stays so. */
struct str utf8_storable(struct arena *arena, struct str text);

#endif
