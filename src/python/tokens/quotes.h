/* The lexer's part for strings of every kind. Private to python/. */
#ifndef MCIDX_PYTHON_TOKENS_QUOTES_H
#define MCIDX_PYTHON_TOKENS_QUOTES_H

#include "python/tokens/lexer.h"

struct quotes {
    enum token_kind kind; /* TOKEN_INVALID if the letters before them are no prefix */
    char mark;
    size_t count; /* 1 or 3 */
    bool is_raw;
};

/* How the string opens that has `prefix_len` letters at the start of `text`, and then a quote. */
struct quotes quotes_opening(struct str text, size_t prefix_len);

static inline bool quotes_close_at(struct quotes quotes, const char *at) {
    return at[0] == quotes.mark && (quotes.count == 1 || (at[1] == at[0] && at[2] == at[0]));
}

/* Reads the string at the cursor. False, with nothing read, if the letters are no prefix. */
bool quotes_read(struct lexer *lexer, size_t prefix_len);

#endif
