#include "cache/binary/cursor.h"

#include <inttypes.h>

enum { LONG_INT = 0x0f };

void cursor_damaged(struct cursor *cursor, const char *expected) {
    decoding_damaged(&cursor->decoding, cursor->at, expected);
    cursor->at = cursor->bytes.len;
}

bool cursor_expect(struct cursor *cursor, enum tag tag, const char *expected) {
    if (cursor_accept(cursor, tag))
        return true;
    cursor_damaged(cursor, expected);
    return false;
}

void cursor_expect_end(struct cursor *cursor) {
    if (cursor->at != cursor->bytes.len)
        cursor_damaged(cursor, "the end");
}

static struct str take(struct cursor *cursor, size_t len) {
    if (len > cursor->bytes.len - cursor->at) {
        cursor_damaged(cursor, "more bytes");
        return STR("");
    }
    cursor->at += len;
    return (struct str){cursor->bytes.data + cursor->at - len, len};
}

static uint64_t little_endian(struct str bytes) {
    uint64_t value = 0;
    for (size_t i = bytes.len; i-- > 0;)
        value = value << 8 | (unsigned char)bytes.data[i];
    return value;
}

unsigned cursor_byte(struct cursor *cursor) {
    return (unsigned)little_endian(take(cursor, 1));
}

/* The low bits of the first byte choose one of three lengths, each with its own bias. */
static int64_t short_int(struct cursor *cursor) {
    int first = cursor_peek(cursor);
    if ((first & 1) == 0) {
        cursor->at++;
        return (first >> 1) - 10;
    }
    if ((first & 3) == 1)
        return (int64_t)(little_endian(take(cursor, 2)) >> 2) - 100;
    if ((first & 7) == 3)
        return (int64_t)(little_endian(take(cursor, 4)) >> 3) - 10000;
    cursor_damaged(cursor, "an integer");
    return 0;
}

/* Reads an integer in the long form, if that is what comes next. */
static bool long_int(struct cursor *cursor, struct str *magnitude, bool *is_negative) {
    if (cursor_peek(cursor) != LONG_INT)
        return false;
    cursor->at++;
    int64_t header = short_int(cursor);
    *is_negative = header & 1;
    *magnitude = take(cursor, header < 0 ? SIZE_MAX : (size_t)header >> 1);
    return true;
}

static int64_t bare_int(struct cursor *cursor) {
    struct str magnitude;
    bool is_negative;
    if (!long_int(cursor, &magnitude, &is_negative))
        return short_int(cursor);
    uint64_t value = little_endian(magnitude);
    if (magnitude.len > sizeof value || value > INT64_MAX) {
        cursor_damaged(cursor, "a smaller integer");
        return 0;
    }
    return is_negative ? -(int64_t)value : (int64_t)value;
}

size_t cursor_bare_count(struct cursor *cursor) {
    int64_t count = short_int(cursor);
    if (count >= 0 && (size_t)count <= cursor->bytes.len - cursor->at)
        return (size_t)count;
    cursor_damaged(cursor, "a length that fits in the record");
    return 0;
}

struct str cursor_bare_str(struct cursor *cursor) {
    return take(cursor, cursor_bare_count(cursor));
}

size_t cursor_count(struct cursor *cursor, enum tag tag) {
    bool is_there = cursor_expect(cursor, tag, tag == TAG_MAP ? "a mapping" : "a list");
    return is_there ? cursor_bare_count(cursor) : 0;
}

bool cursor_bool(struct cursor *cursor) {
    return !cursor_accept(cursor, TAG_FALSE) && cursor_expect(cursor, TAG_TRUE, "a boolean");
}

int64_t cursor_int(struct cursor *cursor) {
    return cursor_expect(cursor, TAG_INT, "an integer") ? bare_int(cursor) : 0;
}

struct int_list cursor_ints(struct cursor *cursor) {
    struct int_list list;
    DECODING_LIST(&cursor->decoding, list, cursor_count(cursor, TAG_INTS));
    for (size_t i = 0; i < list.count && cursor_ok(cursor); i++)
        list.items[i] = bare_int(cursor);
    return list;
}

struct str cursor_str(struct cursor *cursor) {
    if (cursor_accept(cursor, TAG_NONE) || !cursor_expect(cursor, TAG_STR, "a string"))
        return (struct str){0};
    return cursor_bare_str(cursor);
}

struct str_list cursor_strs(struct cursor *cursor) {
    struct str_list list = {0};
    if (cursor_accept(cursor, TAG_NONE))
        return list;
    bool is_bare = cursor_peek(cursor) == TAG_STRS;
    DECODING_LIST(&cursor->decoding, list, cursor_count(cursor, is_bare ? TAG_STRS : TAG_LIST));
    for (size_t i = 0; i < list.count && cursor_ok(cursor); i++)
        list.items[i] = is_bare ? cursor_bare_str(cursor) : cursor_str(cursor);
    return list;
}

static double bare_float(struct cursor *cursor) {
    uint64_t bits = little_endian(take(cursor, sizeof bits));
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static struct literal int_literal(struct cursor *cursor) {
    struct arena *arena = cursor->decoding.arena;
    struct str magnitude;
    bool is_negative;
    if (long_int(cursor, &magnitude, &is_negative))
        return literal_from_magnitude(arena, magnitude, is_negative);
    return (struct literal){str_from(arena_format(arena, "%" PRId64, short_int(cursor)))};
}

struct literal cursor_literal(struct cursor *cursor) {
    if (cursor_accept(cursor, TAG_NONE))
        return (struct literal){0};
    if (cursor_accept(cursor, TAG_STR))
        return (struct literal){cursor_bare_str(cursor), .is_string = true};
    if (cursor_accept(cursor, TAG_INT))
        return int_literal(cursor);
    if (cursor_accept(cursor, TAG_FLOAT))
        return literal_from_float(cursor->decoding.arena, bare_float(cursor));
    if (cursor_accept(cursor, TAG_COMPLEX)) {
        double real = bare_float(cursor);
        return literal_from_complex(cursor->decoding.arena, real, bare_float(cursor));
    }
    if (cursor_accept(cursor, TAG_SENTINEL)) {
        struct literal fullname = {cursor_bare_str(cursor)};
        cursor_bare_str(cursor);
        return fullname;
    }
    return literal_from_bool(cursor_bool(cursor));
}

static void skip_bare_int(struct cursor *cursor) {
    struct str magnitude;
    bool is_negative;
    if (!long_int(cursor, &magnitude, &is_negative))
        short_int(cursor);
}

static void skip_items(struct cursor *cursor, unsigned tag) {
    if (!decoding_enter(&cursor->decoding))
        return;
    for (size_t left = cursor_bare_count(cursor); left > 0 && cursor_ok(cursor); left--) {
        if (tag == TAG_INTS)
            skip_bare_int(cursor);
        if (tag == TAG_STRS || tag == TAG_BYTESES || tag == TAG_MAP)
            cursor_bare_str(cursor);
        if (tag == TAG_LIST || tag == TAG_TUPLE || tag == TAG_MAP)
            cursor_skip(cursor);
    }
    decoding_leave(&cursor->decoding);
}

static void skip_object(struct cursor *cursor, unsigned tag) {
    if (tag == TAG_INSTANCE)
        tag = cursor_byte(cursor);
    if (tag == TAG_PLAIN_INSTANCE) {
        cursor_bare_str(cursor);
    } else if (tag < TAG_FIRST_OBJECT || tag > TAG_LAST_OBJECT) {
        cursor_damaged(cursor, "a value");
    } else if ((tag < TAG_FIRST_BUILTIN || tag > TAG_LAST_BUILTIN) &&
               decoding_enter(&cursor->decoding)) {
        while (cursor_ok(cursor) && !cursor_accept(cursor, TAG_END))
            cursor_skip(cursor);
        decoding_leave(&cursor->decoding);
    }
}

void cursor_skip(struct cursor *cursor) {
    unsigned tag = cursor_byte(cursor);
    switch (tag) {
    case TAG_FALSE:
    case TAG_TRUE:
    case TAG_NONE:
        break;
    case TAG_INT:
        skip_bare_int(cursor);
        break;
    case TAG_SENTINEL:
        cursor_bare_str(cursor);
        cursor_bare_str(cursor);
        break;
    case TAG_STR:
    case TAG_BYTES:
        cursor_bare_str(cursor);
        break;
    case TAG_FLOAT:
    case TAG_COMPLEX:
        take(cursor, tag == TAG_FLOAT ? sizeof(double) : 2 * sizeof(double));
        break;
    case TAG_LIST:
    case TAG_INTS:
    case TAG_STRS:
    case TAG_BYTESES:
    case TAG_TUPLE:
    case TAG_MAP:
        skip_items(cursor, tag);
        break;
    default:
        skip_object(cursor, tag);
    }
}
