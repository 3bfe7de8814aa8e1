/* Splits text into tokens, one logical line at a time. Private to python/.
 *
 * A bracket or a string that is never closed shows only after reading on, so the lexer then goes
 * back and ends the line where the layout suggests. A budget for going back keeps it linear. */
#ifndef MCIDX_PYTHON_TOKENS_LEXER_H
#define MCIDX_PYTHON_TOKENS_LEXER_H

#include "python/parse.h"
#include "python/tokens/token.h"

struct source_location {
    const char *at, *line_start;
    uint32_t line;
};

/* Triple quotes that are never closed pair up with those that open the next string, and so on to
 * the end of the text. Only then does it show, and the caller may try again. */
struct odd_quotes {
    bool are_found;
    const char *first_suspect;  /* a string whose closing quotes look like opening ones */
    const char *known_unclosed; /* set by the caller */
};

struct lexer {
    struct arena *arena;
    const char *text, *end;
    struct source_location cursor;

    /* The logical line: the last token of the line before, its own tokens, and a TOKEN_END.
     * They are on the heap, since a table of data can be one line with millions of them. */
    VEC(struct token) tokens;
    int indent;          /* -1 after the last line */
    const char *problem; /* the first thing wrong with it, or NULL */

    size_t open_brackets, open_fields;
    size_t budget;
    struct type_comments type_comments;
    struct odd_quotes odd_quotes;
};

/* `text` is followed by a NUL. Type comments go to `arena`. */
struct lexer lexer_start(struct arena *arena, struct str text);
void lexer_release(struct lexer *lexer);

void lexer_read_line(struct lexer *lexer);

/* Reads all of the text as one line, as if it stood in brackets. */
void lexer_read_all(struct lexer *lexer);

/* The rest is shared with lines.c and quotes.c. */

void lexer_make_room(struct lexer *lexer);

/* Adds a token from `start` to the cursor. */
static inline struct token *lexer_add(struct lexer *lexer, enum token_kind kind,
                                      struct source_location start) {
    if (lexer->tokens.count == lexer->tokens.capacity)
        lexer_make_room(lexer);
    struct token *token = &lexer->tokens.items[lexer->tokens.count++];
    *token = (struct token){.kind = (uint8_t)kind,
                            .line = start.line,
                            .column = (uint32_t)(start.at - start.line_start),
                            .end_line = lexer->cursor.line,
                            .start = (uint32_t)(start.at - lexer->text),
                            .end = (uint32_t)(lexer->cursor.at - lexer->text)};
    return token;
}

/* Steps over one byte, which may be a line's end. */
static inline void source_location_step(struct source_location *cursor) {
    if (*cursor->at++ == '\n') {
        cursor->line++;
        cursor->line_start = cursor->at;
    }
}

void lexer_add_invalid(struct lexer *lexer, struct source_location start, const char *problem);

/* Moves the cursor back, and pays for what will be read again. */
void lexer_go_back(struct lexer *lexer, struct source_location to);

/* A point that the lexer can return to, forgetting the tokens since. */
struct lexer_mark {
    struct source_location cursor;
    size_t token_count, open_brackets;
    const char *problem;
};

struct lexer_mark lexer_mark(const struct lexer *lexer);
void lexer_rewind(struct lexer *lexer, struct lexer_mark mark);

/* Moves to the end of the physical line. */
void lexer_skip_line(struct lexer *lexer);

/* Stops at a token or at the end of a physical line that is not continued. */
void lexer_skip_spaces(struct lexer *lexer);

/* Moves to the next token. Gives its indentation if it starts a line, and -1 if there is none. */
int lexer_skip_layout(struct lexer *lexer);

/* Reads on while tokens are plain, which may be not at all. It may stop at spaces. */
void lexer_read_plain_tokens(struct lexer *lexer);

/* Reads the token at the cursor, and for an f-string all of its tokens. */
void lexer_read_token(struct lexer *lexer);

#endif
