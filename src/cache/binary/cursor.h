/* Checked reading of the primitives of mypy's binary ("fixed format") records. */
#ifndef MCIDX_CACHE_BINARY_CURSOR_H
#define MCIDX_CACHE_BINARY_CURSOR_H

#include "cache/model/decoding.h"
#include "cache/model/model.h"

enum tag {
    TAG_FALSE = 0,
    TAG_TRUE = 1,
    TAG_NONE = 2,
    TAG_INT = 3,
    TAG_STR = 4,
    TAG_BYTES = 5,
    TAG_FLOAT = 6,
    TAG_COMPLEX = 7,
    TAG_SENTINEL = 8,
    TAG_LIST = 20,
    TAG_INTS = 21,
    TAG_STRS = 22,
    TAG_BYTESES = 23,
    TAG_TUPLE = 24,
    TAG_MAP = 30,
    TAG_FIRST_OBJECT = 50,
    TAG_INSTANCE = 80, /* followed by one of the next three */
    TAG_PLAIN_INSTANCE = 81,
    TAG_FULL_INSTANCE = 82,
    TAG_FIRST_BUILTIN = 83,
    TAG_LAST_BUILTIN = 87,
    TAG_LAST_OBJECT = 253,
    TAG_END = 255,
};

struct cursor {
    struct decoding decoding;
    struct str bytes;
    size_t at;
    unsigned version; /* of the cache, or 0 if it is not known */
};

static inline bool cursor_ok(const struct cursor *cursor) {
    return decoding_ok(&cursor->decoding);
}

/* Fails, and moves to the end. */
void cursor_damaged(struct cursor *cursor, const char *expected);

/* The next byte, or -1 at the end. */
static inline int cursor_peek(const struct cursor *cursor) {
    return cursor->at < cursor->bytes.len ? (unsigned char)cursor->bytes.data[cursor->at] : -1;
}

/* Reads the next byte if it is `tag`. */
static inline bool cursor_accept(struct cursor *cursor, enum tag tag) {
    bool is_next = cursor_peek(cursor) == (int)tag;
    cursor->at += is_next;
    return is_next;
}

bool cursor_expect(struct cursor *cursor, enum tag tag, const char *expected);
void cursor_expect_end(struct cursor *cursor);
unsigned cursor_byte(struct cursor *cursor);

/* "Bare" values have no tag. A count is never more than the bytes that are left. */
size_t cursor_bare_count(struct cursor *cursor);
struct str cursor_bare_str(struct cursor *cursor);

/* Reads `tag` and the count after it. */
size_t cursor_count(struct cursor *cursor, enum tag tag);

bool cursor_bool(struct cursor *cursor);
int64_t cursor_int(struct cursor *cursor);
struct int_list cursor_ints(struct cursor *cursor);

/* These three read none as "no value". */
struct str cursor_str(struct cursor *cursor);
struct str_list cursor_strs(struct cursor *cursor);
struct literal cursor_literal(struct cursor *cursor);

/* Passes over any tagged value. */
void cursor_skip(struct cursor *cursor);

#endif
