/* Bytes that grow on the heap. A zeroed buf is empty and ready. */
#ifndef MCIDX_BASE_BUF_H
#define MCIDX_BASE_BUF_H

#include "base/macros.h"
#include "base/str.h"

#include <stdarg.h>
#include <stdint.h>

struct buf {
    char *data;
    size_t len, capacity;
};

void buf_grow(struct buf *buf, size_t extra);

/* Makes room for `extra` more bytes and a NUL, and returns where they go. */
static inline char *buf_reserve(struct buf *buf, size_t extra) {
    if (!buf->data || extra >= buf->capacity - buf->len)
        buf_grow(buf, extra);
    return buf->data + buf->len;
}

static inline void buf_add(struct buf *buf, struct str text) {
    if (!text.data || !text.len)
        return;
    memcpy(buf_reserve(buf, text.len), text.data, text.len);
    buf->len += text.len;
}

static inline void buf_add_cstr(struct buf *buf, const char *text) {
    buf_add(buf, str_from(text));
}

static inline void buf_add_char(struct buf *buf, char c) {
    *buf_reserve(buf, 1) = c;
    buf->len++;
}

/* In decimal, for a loop in which buf_format() would be most of the work. */
void buf_add_number(struct buf *buf, uint64_t number);

void buf_format(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);
void buf_vformat(struct buf *buf, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Views of the content, valid until the buf changes. */
static inline struct str buf_str(const struct buf *buf) {
    return (struct str){buf->data ? buf->data : "", buf->len};
}
const char *buf_cstr(struct buf *buf);

static inline void buf_clear(struct buf *buf) {
    buf->len = 0;
}

void buf_release(struct buf *buf);

#endif
