#include "base/utf8.h"

#include <stdlib.h>
#include <utf8proc.h>

struct utf8_char utf8_at(struct str text, size_t at) {
    static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    unsigned char first = (unsigned char)text.data[at];
    struct utf8_char single = {first, 1, first < 0x80};
    if (first < 0xc0 || first >= 0xf8)
        return single;
    size_t len = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    uint32_t code = first & (0x7fU >> len);
    for (size_t i = 1; i < len; i++) {
        if (at + i >= text.len || !utf8_is_continuation(text.data[at + i]))
            return single;
        code = code << 6 | ((unsigned char)text.data[at + i] & 0x3fU);
    }
    if (code < smallest[len] || code > 0x10ffff)
        return single;
    return (struct utf8_char){code, len, code < 0xd800 || code > 0xdfff};
}

void utf8_add(struct buf *out, uint32_t code) {
    static const uint32_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    buf_add_char(out, (char)(lead[more] | code >> 6 * more));
    while (more-- > 0)
        buf_add_char(out, (char)(0x80 | (code >> 6 * more & 0x3f)));
}

size_t utf8_count(struct str text) {
    size_t count = 0;
    for (size_t at = 0; at < text.len; at++)
        count += !utf8_is_continuation(text.data[at]);
    return count;
}

bool utf8_is_printable(struct utf8_char c) {
    bool is_control = c.code < 0x20 || (c.code >= 0x7f && c.code < 0xa0);
    bool steers_layout =
        (c.code >= 0x2028 && c.code <= 0x202e) || (c.code >= 0x2066 && c.code <= 0x2069);
    return c.is_valid && !is_control && !steers_layout;
}

size_t utf8_width(struct utf8_char c) {
    return c.code < 0x80 ? 1 : (size_t)utf8proc_charwidth((int32_t)c.code);
}

void utf8_add_lower(struct buf *out, struct str text) {
    char *plain = buf_reserve(out, text.len);
    size_t at = 0;
    for (; at < text.len && (signed char)text.data[at] >= 0; at++)
        plain[at] =
            (char)(text.data[at] | (text.data[at] >= 'A' && text.data[at] <= 'Z' ? 0x20 : 0));
    out->len += at;
    for (; at < text.len; at += utf8_at(text, at).len)
        utf8_add(out, (uint32_t)utf8proc_tolower((int32_t)utf8_at(text, at).code));
}

void utf8_add_escape(struct buf *out, struct utf8_char c) {
    if (c.code == '\n')
        buf_add(out, STR("\\n"));
    else if (c.code == '\r')
        buf_add(out, STR("\\r"));
    else if (c.code == '\t')
        buf_add(out, STR("\\t"));
    else
        buf_format(out, c.code < 0x100 ? "\\x%02x" : "\\u%04x", (unsigned)c.code);
}

static void add_escaping(struct buf *out, struct str text, bool (*keep)(struct utf8_char)) {
    size_t kept_from = 0;
    for (size_t at = 0; at < text.len;) {
        struct utf8_char c = utf8_at(text, at);
        if (!keep(c)) {
            buf_add(out, str_slice(text, kept_from, at));
            utf8_add_escape(out, c);
            kept_from = at + c.len;
        }
        at += c.len;
    }
    buf_add(out, str_slice(text, kept_from, text.len));
}

/* A byte below a space sets its high bit when a space is taken from it, and one above a tilde when
 * it is added to. */
static bool are_eight_plain(const char *bytes) {
    const uint64_t ones = UINT64_MAX / 0xff;
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return !((word | (word - ones * ' ') | (word + ones)) & ones * 0x80);
}

size_t utf8_plain_length(struct str text) {
    enum { WORD = sizeof(uint64_t) };
    size_t len = 0;
    while (len + WORD <= text.len && are_eight_plain(text.data + len))
        len += WORD;
    if (len && len + WORD > text.len && are_eight_plain(text.data + text.len - WORD))
        return text.len;
    while (len < text.len && text.data[len] >= ' ' && text.data[len] <= '~')
        len++;
    return len;
}

void utf8_add_printable(struct buf *out, struct str text) {
    size_t plain = utf8_plain_length(text);
    buf_add(out, str_slice(text, 0, plain));
    add_escaping(out, str_slice(text, plain, text.len), utf8_is_printable);
}

static bool is_storable(struct utf8_char c) {
    return c.is_valid && c.code != 0;
}

/* ASCII without NUL, eight bytes at a time: taking one from a NUL sets its high bit too. */
static bool is_plain(struct str text) {
    const uint64_t ones = UINT64_MAX / 0xff;
    uint64_t seen = 0;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= text.len; at += sizeof word) {
        memcpy(&word, text.data + at, sizeof word);
        seen |= word | (word - ones);
    }
    for (; at < text.len; at++)
        seen |= (signed char)text.data[at] > 0 ? 0 : 0x80;
    return !(seen & ones * 0x80);
}

struct str utf8_storable(struct arena *arena, struct str text) {
    if (is_plain(text))
        return (struct str){arena_cstr(arena, text), text.len};
    struct buf escaped = {0};
    add_escaping(&escaped, text, is_storable);
    struct str copy = {arena_cstr(arena, buf_str(&escaped)), escaped.len};
    buf_release(&escaped);
    return copy;
}

struct str utf8_normalise(struct arena *arena, struct str name) {
    enum { LONGEST = 1000 }; /* It takes quadratic time on a run of combining marks. */
    if (name.len > LONGEST)
        return name;
    utf8proc_uint8_t *mapped;
    utf8proc_ssize_t len =
        utf8proc_map((const utf8proc_uint8_t *)name.data, (utf8proc_ssize_t)name.len, &mapped,
                     UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT);
    if (len < 0)
        return name;
    struct str normal = {(const char *)mapped, (size_t)len};
    normal.data = arena_cstr(arena, normal);
    free(mapped);
    return normal;
}
