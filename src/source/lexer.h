/* Splits Python source into logical lines of tokens. It knows just enough to never mistake the
 * inside of a string, a comment or a bracket for a statement. */
#ifndef MCIDX_SOURCE_LEXER_H
#define MCIDX_SOURCE_LEXER_H

#include "base/vec.h"

enum token_kind { TOKEN_WORD, TOKEN_STRING, TOKEN_MARK };

struct token {
    enum token_kind kind; /* a word is a name, a keyword or a number */
    struct str text;
    int line;
    int depth; /* of the brackets around it; a bracket is outside itself */
};

struct tokens {
    const struct token *items;
    size_t count;
};

/* Start from {arena, text}. */
struct lexer {
    struct arena *arena;
    struct str text;
    size_t at;
    int lines_passed;
    bool is_confused; /* the text is not Python as we know it, so trust nothing from it */
    VEC(struct token) buffer;
};

/* Reads the next logical line, which holds until the next call. Returns false at the end. */
bool lexer_next_line(struct lexer *lexer, struct tokens *tokens, size_t *indent);

static inline struct tokens tokens_slice(struct tokens tokens, size_t start, size_t end) {
    return (struct tokens){tokens.items + start, end - start};
}

/* False past the end, and for a string. */
bool tokens_have(struct tokens tokens, size_t at, const char *text);

/* The place of the first such token at `depth`, from `start` on, or else the count. */
size_t tokens_find(struct tokens tokens, size_t start, const char *text, int depth);

#endif
