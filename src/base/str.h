/* Borrowed bytes with a length, and tests on C strings. A str need not end in NUL. */
#ifndef MCIDX_BASE_STR_H
#define MCIDX_BASE_STR_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* `data` is NULL for "no value", which differs from the empty string. */
struct str {
    const char *data;
    size_t len;
};

#define STR_INIT(literal)                                                                          \
    { "" literal, sizeof(literal) - 1 }
#define STR(literal) ((struct str)STR_INIT(literal))

/* NULL gives "no value". */
static inline struct str str_from(const char *text) {
    return (struct str){text, text ? strlen(text) : 0};
}

static inline struct str str_slice(struct str s, size_t start, size_t end) {
    return s.data ? (struct str){s.data + start, end - start} : (struct str){0};
}

static inline bool str_starts_with(struct str s, struct str prefix) {
    /* The first byte settles most comparisons without a call. */
    return !prefix.len || (s.data && s.len >= prefix.len && s.data[0] == prefix.data[0] &&
                           memcmp(s.data, prefix.data, prefix.len) == 0);
}

static inline bool str_equal(struct str a, struct str b) {
    return a.len == b.len && (a.data == b.data || str_starts_with(a, b));
}

static inline bool str_ends_with(struct str s, struct str suffix) {
    return s.len >= suffix.len && str_equal(str_slice(s, s.len - suffix.len, s.len), suffix);
}

/* Orders bytewise, as SQLite does. */
int str_compare(struct str a, struct str b);

/* The first offset from `start` on where `s` has `part`, which is not empty; or SIZE_MAX. */
size_t str_find(struct str s, struct str part, size_t start);

/* What follows the last `separator`, or all of `s` if there is none. */
struct str str_after_last(struct str s, char separator);

/* NULL equals only NULL. */
bool cstr_equal(const char *a, const char *b);
bool cstr_starts_with(const char *text, const char *prefix);
bool cstr_ends_with(const char *text, const char *suffix);

/* As str_compare(); NULL counts as the empty string. */
int cstr_compare(const char *a, const char *b);

/* Orders texts such as "3.9" and "3.12" by the value of each run of digits. */
int cstr_compare_versions(const char *a, const char *b);

/* The next run of bytes that pass a test, from `*at` on. "No value" at the end. */
struct str str_next_run(struct str text, size_t *at, bool (*is_in_run)(char));

#endif
