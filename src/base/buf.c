#include "base/buf.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

enum { SMALLEST_CAPACITY = 128 };

void buf_grow(struct buf *buf, size_t extra) {
    size_t needed = buf->len + extra + SMALLEST_CAPACITY;
    buf->capacity = needed > buf->capacity * 2 ? needed : buf->capacity * 2;
    buf->data = memory_resize(buf->data, buf->capacity, 1);
}

void buf_add_number(struct buf *buf, uint64_t number) {
    char digits[sizeof "18446744073709551615"];
    size_t at = sizeof digits;
    do
        digits[--at] = (char)('0' + number % 10);
    while (number /= 10);
    buf_add(buf, (struct str){digits + at, sizeof digits - at});
}

void buf_vformat(struct buf *buf, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char *end = buf_reserve(buf, 0);
    size_t room = buf->capacity - buf->len;
    int len = vsnprintf(end, room, format, arguments);
    if (len < 0)
        memory_exhausted();
    if ((size_t)len >= room)
        vsnprintf(buf_reserve(buf, (size_t)len), (size_t)len + 1, format, again);
    va_end(again);
    buf->len += (size_t)len;
}

void buf_format(struct buf *buf, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buf_vformat(buf, format, arguments);
    va_end(arguments);
}

const char *buf_cstr(struct buf *buf) {
    *buf_reserve(buf, 0) = '\0';
    return buf->data;
}

void buf_release(struct buf *buf) {
    free(buf->data);
    *buf = (struct buf){0};
}
