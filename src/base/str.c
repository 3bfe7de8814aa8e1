#include "base/str.h"

#include <stdint.h>

#include "base/macros.h"

int str_compare(struct str a, struct str b) {
    size_t shared = a.len < b.len ? a.len : b.len;
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : COMPARE(a.len, b.len);
}

struct str str_after_last(struct str s, char separator) {
    size_t start = s.len;
    while (start > 0 && s.data[start - 1] != separator)
        start--;
    return str_slice(s, start, s.len);
}

bool cstr_equal(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

bool cstr_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool cstr_ends_with(const char *text, const char *suffix) {
    return str_ends_with(str_from(text), str_from(suffix));
}

int cstr_compare(const char *a, const char *b) {
    return str_compare(str_from(a), str_from(b));
}

int cstr_compare_versions(const char *a, const char *b) {
    static const char digits[] = "0123456789";
    for (; *a && *b; a++, b++) {
        size_t a_digits = strspn(a, digits);
        size_t b_digits = strspn(b, digits);
        if (a_digits != b_digits)
            return a_digits < b_digits ? -1 : 1;
        if (*a != *b)
            break;
    }
    return (unsigned char)*a - (unsigned char)*b;
}

size_t str_find(struct str s, struct str part, size_t start) {
    while (start + part.len <= s.len) {
        const char *first = memchr(s.data + start, part.data[0], s.len - part.len - start + 1);
        if (!first)
            break;
        start = (size_t)(first - s.data);
        if (memcmp(first, part.data, part.len) == 0)
            return start;
        start++;
    }
    return SIZE_MAX;
}

struct str str_next_run(struct str text, size_t *at, bool (*is_in_run)(char)) {
    while (*at < text.len && !is_in_run(text.data[*at]))
        ++*at;
    size_t start = *at;
    while (*at < text.len && is_in_run(text.data[*at]))
        ++*at;
    return start < *at ? str_slice(text, start, *at) : (struct str){0};
}
