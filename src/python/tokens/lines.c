/* Where a logical line ends. Brackets say so, unless one is never closed: then the layout must. */
#include "python/tokens/lexer.h"

#include "python/tokens/word.h"

static enum token_kind last_kind(const struct lexer *lexer) {
    return lexer->tokens.items[lexer->tokens.count - 1].kind;
}

static void read_by_brackets(struct lexer *lexer) {
    while (lexer->cursor.at < lexer->end) {
        if (*lexer->cursor.at != '\n') {
            lexer_read_token(lexer);
            if (lexer->open_brackets && last_kind(lexer) >= TOKEN_FIRST_OF_STATEMENTS)
                return;
            lexer->cursor.at += *lexer->cursor.at == ' ';
            lexer_read_plain_tokens(lexer);
            lexer_skip_spaces(lexer);
        } else if (lexer->open_brackets) {
            lexer_skip_layout(lexer);
        } else {
            return;
        }
    }
}

static bool opens_block(enum token_kind kind) {
    return kind == TOKEN_DEF || kind == TOKEN_CLASS || kind == TOKEN_ASYNC || kind == TOKEN_IF ||
           kind == TOKEN_ELIF || kind == TOKEN_FOR || kind == TOKEN_WHILE || kind == TOKEN_WITH ||
           kind == TOKEN_EXCEPT;
}

/* Moves to the next physical line, unless that is more likely a new statement. */
static bool continue_line(struct lexer *lexer) {
    if (!lexer->open_brackets ||
        (last_kind(lexer) == TOKEN_COLON && opens_block(lexer->tokens.items[1].kind)))
        return false;
    struct source_location line_end = lexer->cursor;
    int indent = lexer_skip_layout(lexer);
    const char *at = lexer->cursor.at;
    bool is_closer = *at == ')' || *at == ']' || *at == '}';
    if (indent + is_closer > lexer->indent && indent >= 0 &&
        word_at(at, lexer->end).kind < TOKEN_FIRST_OF_STATEMENTS)
        return true;
    lexer->cursor = line_end;
    return false;
}

/* Whether the tokens from `first` to the end of a physical line can stand alone. */
static bool look_like_statement(const struct lexer *lexer, size_t first) {
    enum token_kind opening = lexer->tokens.items[first].kind;
    enum token_kind last = last_kind(lexer);
    if (last == TOKEN_COLON)
        return opens_block(opening);
    return opening != TOKEN_AND && opening != TOKEN_OR && last != TOKEN_AND && last != TOKEN_OR &&
           last != TOKEN_COMMA && last != TOKEN_OPERATOR;
}

/* A header's further lines are indented like its body. If none of them ends it with a colon, the
 * body starts with the first that can stand alone. */
static void read_by_layout(struct lexer *lexer) {
    struct lexer_mark piece = {.open_brackets = SIZE_MAX};
    struct lexer_mark body = {0};
    do {
        while (lexer->cursor.at < lexer->end && *lexer->cursor.at != '\n') {
            lexer_read_token(lexer);
            lexer_skip_spaces(lexer);
        }
        bool is_statement = lexer->open_brackets == piece.open_brackets &&
                            look_like_statement(lexer, piece.token_count);
        if (is_statement && !body.token_count)
            body = piece;
        else if (!is_statement && last_kind(lexer) == TOKEN_COLON)
            body = (struct lexer_mark){0};
        if (lexer->open_brackets <= piece.open_brackets)
            piece = lexer_mark(lexer);
    } while (continue_line(lexer));
    if (body.token_count && opens_block(lexer->tokens.items[1].kind))
        lexer_rewind(lexer, body);
}

/* Keeps the last token, which is where the statements that are still open may end. */
static void start_line(struct lexer *lexer) {
    if (!lexer->tokens.count)
        lexer_add(lexer, TOKEN_END, lexer->cursor);
    else
        lexer->tokens.items[0] = lexer->tokens.items[lexer->tokens.count - 2];
    lexer->tokens.count = 1;
    lexer->open_brackets = 0;
    lexer->problem = NULL;
}

void lexer_read_line(struct lexer *lexer) {
    start_line(lexer);
    lexer->indent = lexer_skip_layout(lexer);
    struct lexer_mark start = lexer_mark(lexer);
    read_by_brackets(lexer);
    if (lexer->open_brackets) {
        lexer_rewind(lexer, start);
        read_by_layout(lexer);
    }
    if (lexer->open_brackets && !lexer->problem)
        lexer->problem = "a bracket is never closed";
    lexer_add(lexer, TOKEN_END, lexer->cursor);
}

void lexer_read_all(struct lexer *lexer) {
    start_line(lexer);
    while (lexer_skip_layout(lexer) >= 0)
        lexer_read_token(lexer);
    lexer_add(lexer, TOKEN_END, lexer->cursor);
}
