#include "cache/model/literal.h"

#include "base/utf8.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Decimal digits take quadratic time. This covers the 4,300 digits that Python itself prints. */
enum { LARGEST_DECIMAL_BYTES = 1800 };

struct literal literal_from_bool(bool value) {
    return (struct literal){value ? STR("True") : STR("False")};
}

/* As Python's repr(): the fewest digits that read back as the same number. */
static const char *float_text(struct arena *arena, double value) {
    if (!isfinite(value))
        return isnan(value) ? "nan" : value < 0 ? "-inf" : "inf";
    char text[32];
    int decimals = 0;
    for (;; decimals++) {
        snprintf(text, sizeof text, "%.*e", decimals, value);
        if (decimals == DBL_DECIMAL_DIG - 1 || strtod(text, NULL) == value)
            break;
    }
    int exponent = (int)strtol(strchr(text, 'e') + 1, NULL, 10);
    if (exponent < -4 || exponent >= 16)
        return arena_strdup(arena, text);
    return arena_format(arena, "%.*f", decimals > exponent ? decimals - exponent : 1, value);
}

struct literal literal_from_float(struct arena *arena, double value) {
    return (struct literal){str_from(float_text(arena, value))};
}

struct literal literal_from_complex(struct arena *arena, double real, double imaginary) {
    const char *second = float_text(arena, imaginary);
    const char *sign = second[0] == '-' ? "" : "+";
    return (struct literal){
        str_from(arena_format(arena, "(%s%s%sj)", float_text(arena, real), sign, second))};
}

/* These two write backwards from `end`, and return where the digits start. */
static char *write_hexadecimal(char *end, struct str magnitude) {
    for (size_t i = 0; i < magnitude.len; i++) {
        *--end = "0123456789abcdef"[(unsigned char)magnitude.data[i] & 15];
        *--end = "0123456789abcdef"[(unsigned char)magnitude.data[i] >> 4];
    }
    *--end = 'x';
    *--end = '0';
    return end;
}

static char *write_decimal(char *end, struct str magnitude) {
    unsigned char rest[LARGEST_DECIMAL_BYTES];
    size_t len = magnitude.len;
    memcpy(rest, magnitude.data, len);
    do {
        unsigned remainder = 0;
        for (size_t i = len; i-- > 0;) {
            remainder = remainder << 8 | rest[i];
            rest[i] = (unsigned char)(remainder / 10);
            remainder %= 10;
        }
        *--end = (char)('0' + remainder);
        while (len > 0 && rest[len - 1] == 0)
            len--;
    } while (len > 0);
    return end;
}

struct literal literal_from_magnitude(struct arena *arena, struct str magnitude, bool is_negative) {
    size_t room = magnitude.len * 3 + sizeof "-0x";
    char *end = ARENA_ARRAY(arena, char, room) + room;
    char *start = magnitude.len > LARGEST_DECIMAL_BYTES ? write_hexadecimal(end, magnitude)
                                                        : write_decimal(end, magnitude);
    if (is_negative)
        *--start = '-';
    return (struct literal){{start, (size_t)(end - start)}};
}

static void add_string(struct buf *out, struct str text) {
    bool prefers_double = memchr(text.data, '\'', text.len) && !memchr(text.data, '"', text.len);
    char quote = prefers_double ? '"' : '\'';
    buf_add_char(out, quote);
    for (size_t at = 0; at < text.len;) {
        struct utf8_char c = utf8_at(text, at);
        if (c.code == '\\' || c.code == (uint32_t)quote)
            buf_add_char(out, '\\');
        if (utf8_is_printable(c))
            buf_add(out, str_slice(text, at, at + c.len));
        else
            utf8_add_escape(out, c);
        at += c.len;
    }
    buf_add_char(out, quote);
}

/* mypy keeps what repr() puts between the quotes, so only the kind of quote is left to choose. */
static void add_bytes(struct buf *out, struct str escaped) {
    char quote = '\'';
    for (size_t at = 0; at < escaped.len; at += escaped.data[at] == '\\' ? 2 : 1)
        if (escaped.data[at] == '\'')
            quote = '"';
    buf_format(out, "b%c", quote);
    buf_add(out, escaped);
    buf_add_char(out, quote);
}

void literal_print(struct buf *out, struct literal value, struct str class) {
    if (!value.is_string)
        buf_add(out, value.text);
    else if (str_equal(class, STR("builtins.bytes")))
        add_bytes(out, value.text);
    else
        add_string(out, value.text);
}
