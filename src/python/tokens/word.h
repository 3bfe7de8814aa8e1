/* Identifiers and keywords. Private to python/. */
#ifndef MCIDX_PYTHON_TOKENS_WORD_H
#define MCIDX_PYTHON_TOKENS_WORD_H

#include "base/arena.h"
#include "python/tokens/token.h"

struct word {
    size_t len;
    enum token_kind kind; /* a keyword, TOKEN_NAME, or TOKEN_INVALID if `len` is 0 */
    bool is_ascii;
};

static inline bool word_has_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Whether a byte is a letter, a digit or "_". */
static inline bool word_has_ascii(char c) {
    /* A row for each 32 characters. */
    static const char members[256] =
        "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
        "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
        "0123456789\0\0\0\0\0\0"
        "\0ABCDEFGHIJKLMNOPQRSTUVWXYZ\0\0\0\0_"
        "\0abcdefghijklmnopqrstuvwxyz";
    return members[(unsigned char)c];
}

/* A keyword's, or else TOKEN_NAME. `len` is not 0. */
enum token_kind word_kind(const char *start, size_t len);

/* The run of a name's characters at `start`, in a text that has a NUL at `end`. */
struct word word_at(const char *start, const char *end);

#endif
