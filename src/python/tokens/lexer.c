#include "python/tokens/lexer.h"

#include "base/memory.h"
#include "python/tokens/quotes.h"
#include "python/tokens/word.h"

#include <stdlib.h>

enum { TAB_WIDTH = 8, FEWEST_TOKENS = 32, MOST_REREADINGS = 16, SMALLEST_BUDGET = 1 << 20 };

struct lexer lexer_start(struct arena *arena, struct str text) {
    return (struct lexer){.arena = arena,
                          .text = text.data,
                          .end = text.data + text.len,
                          .cursor = {text.data, text.data, 1},
                          .budget = text.len * MOST_REREADINGS + SMALLEST_BUDGET};
}

void lexer_release(struct lexer *lexer) {
    free(lexer->tokens.items);
}

void lexer_make_room(struct lexer *lexer) {
    lexer->tokens.capacity = 2 * lexer->tokens.capacity + FEWEST_TOKENS;
    lexer->tokens.items =
        memory_resize(lexer->tokens.items, lexer->tokens.capacity, sizeof(struct token));
}

void lexer_add_invalid(struct lexer *lexer, struct source_location start, const char *problem) {
    lexer_add(lexer, TOKEN_INVALID, start);
    if (!lexer->problem)
        lexer->problem = problem;
}

void lexer_go_back(struct lexer *lexer, struct source_location to) {
    size_t cost = (size_t)(lexer->cursor.at - to.at);
    lexer->budget -= cost < lexer->budget ? cost : lexer->budget;
    lexer->cursor = to;
}

struct lexer_mark lexer_mark(const struct lexer *lexer) {
    return (struct lexer_mark){lexer->cursor, lexer->tokens.count, lexer->open_brackets,
                               lexer->problem};
}

void lexer_rewind(struct lexer *lexer, struct lexer_mark mark) {
    lexer_go_back(lexer, mark.cursor);
    lexer->tokens.count = mark.token_count;
    lexer->open_brackets = mark.open_brackets;
    lexer->problem = mark.problem;
}

void lexer_skip_line(struct lexer *lexer) {
    const char *end = memchr(lexer->cursor.at, '\n', (size_t)(lexer->end - lexer->cursor.at));
    lexer->cursor.at = end ? end : lexer->end;
}

static const char *after_blanks(const char *at) {
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

static void skip_comment(struct lexer *lexer) {
    const char *at = after_blanks(lexer->cursor.at + 1);
    lexer_skip_line(lexer);
    if (!str_starts_with((struct str){at, (size_t)(lexer->cursor.at - at)}, STR("type:")))
        return;
    at = after_blanks(at + strlen("type:"));
    struct str text = {at, (size_t)(lexer->cursor.at - at)};
    size_t count = lexer->type_comments.count;
    bool is_seen = count && lexer->type_comments.items[count - 1].line >= lexer->cursor.line;
    if (is_seen || (str_starts_with(text, STR("ignore")) && !word_has_ascii(at[strlen("ignore")])))
        return;
    VEC_PUSH(
        lexer->arena, lexer->type_comments,
        (struct type_comment){lexer->cursor.line, (uint32_t)(at - lexer->cursor.line_start), text});
}

void lexer_skip_spaces(struct lexer *lexer) {
    struct source_location *cursor = &lexer->cursor;
    for (;;) {
        char c = *cursor->at;
        if (c == ' ' || c == '\t' || c == '\f') {
            cursor->at++;
        } else if (c == '#') {
            skip_comment(lexer);
        } else if (c == '\\' && cursor->at[1] == '\n') {
            cursor->at++;
            source_location_step(cursor);
        } else {
            return;
        }
    }
}

int lexer_skip_layout(struct lexer *lexer) {
    for (;; source_location_step(&lexer->cursor)) {
        const char *at = lexer->cursor.at;
        while (*at == ' ')
            at++;
        int indent = (int)(at - lexer->cursor.at);
        for (; *at == ' ' || *at == '\t' || *at == '\f'; at++)
            indent = *at == ' '    ? indent + 1
                     : *at == '\t' ? indent + TAB_WIDTH - indent % TAB_WIDTH
                                   : 0;
        lexer->cursor.at = at;
        lexer_skip_spaces(lexer);
        if (*lexer->cursor.at != '\n')
            return lexer->cursor.at == lexer->end ? -1 : indent;
    }
}

static const char *after_digits(const char *at) {
    while (word_has_digit(*at) || *at == '_')
        at++;
    return at;
}

static char lower(char letter) {
    return (char)(letter | 0x20);
}

/* Stops where the number does, because a keyword may follow at once: 1if x else 2. */
static enum token_kind read_number(struct source_location *cursor) {
    const char *at = cursor->at;
    if (at[0] == '0' && (lower(at[1]) == 'x' || lower(at[1]) == 'o' || lower(at[1]) == 'b')) {
        bool is_hex = lower(at[1]) == 'x';
        at = after_digits(at + 2);
        while (is_hex && lower(*at) >= 'a' && lower(*at) <= 'f')
            at = after_digits(at + 1);
        cursor->at = at;
        return TOKEN_INTEGER;
    }
    const char *whole_end = at = after_digits(at);
    if (*at == '.')
        at = after_digits(at + 1);
    if (lower(*at) == 'e') {
        const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
        if (word_has_digit(*exponent))
            at = after_digits(exponent);
    }
    cursor->at = at + (lower(*at) == 'j');
    return cursor->at != at ? TOKEN_IMAGINARY : at != whole_end ? TOKEN_FLOAT : TOKEN_INTEGER;
}

struct symbol {
    uint8_t kind, op;
};

/* What a character means alone, before "=", and doubled. */
static const struct {
    struct symbol alone, before_equals;
    uint8_t doubled;
} symbols[128] = {
#define ARITHMETIC(op)                                                                             \
    {TOKEN_OPERATOR, op}, {                                                                        \
        TOKEN_AUGMENTED, op                                                                        \
    }
    ['('] = {{TOKEN_LEFT_PAREN}},
    [')'] = {{TOKEN_RIGHT_PAREN}},
    ['['] = {{TOKEN_LEFT_BRACKET}},
    [']'] = {{TOKEN_RIGHT_BRACKET}},
    ['{'] = {{TOKEN_LEFT_BRACE}},
    ['}'] = {{TOKEN_RIGHT_BRACE}},
    [','] = {{TOKEN_COMMA}},
    [';'] = {{TOKEN_SEMICOLON}},
    ['.'] = {{TOKEN_DOT}},
    [':'] = {{TOKEN_COLON}, {TOKEN_WALRUS}},
    ['='] = {{TOKEN_ASSIGN}, {TOKEN_OPERATOR, OPERATOR_EQUAL}},
    ['!'] = {{TOKEN_INVALID}, {TOKEN_OPERATOR, OPERATOR_NOT_EQUAL}},
    ['~'] = {{TOKEN_OPERATOR, OPERATOR_INVERT}},
    ['<'] = {{TOKEN_OPERATOR, OPERATOR_LESS},
             {TOKEN_OPERATOR, OPERATOR_LESS_EQUAL},
             OPERATOR_SHIFT_LEFT},
    ['>'] = {{TOKEN_OPERATOR, OPERATOR_GREATER},
             {TOKEN_OPERATOR, OPERATOR_GREATER_EQUAL},
             OPERATOR_SHIFT_RIGHT},
    ['+'] = {ARITHMETIC(OPERATOR_ADD)},
    ['-'] = {ARITHMETIC(OPERATOR_SUBTRACT)},
    ['*'] = {ARITHMETIC(OPERATOR_MULTIPLY), OPERATOR_POWER},
    ['/'] = {ARITHMETIC(OPERATOR_DIVIDE), OPERATOR_FLOOR_DIVIDE},
    ['%'] = {ARITHMETIC(OPERATOR_MODULO)},
    ['@'] = {ARITHMETIC(OPERATOR_MATRIX_MULTIPLY)},
    ['|'] = {ARITHMETIC(OPERATOR_BIT_OR)},
    ['^'] = {ARITHMETIC(OPERATOR_BIT_XOR)},
    ['&'] = {ARITHMETIC(OPERATOR_BIT_AND)},
#undef ARITHMETIC
};

/* The kind is 0 for a character that Python has no use for. */
static struct symbol read_symbol(struct source_location *cursor) {
    const char *at = cursor->at++;
    unsigned char c = (unsigned char)*at;
    if (c >= COUNT_OF(symbols))
        return (struct symbol){0};
    if (at[1] == '=' && symbols[c].before_equals.kind) {
        cursor->at++;
        return symbols[c].before_equals;
    }
    if (at[1] == at[0] && symbols[c].doubled) {
        cursor->at += at[2] == '=' ? 2 : 1;
        return (struct symbol){at[2] == '=' ? TOKEN_AUGMENTED : TOKEN_OPERATOR, symbols[c].doubled};
    }
    if (c == '-' && at[1] == '>') {
        cursor->at++;
        return (struct symbol){TOKEN_ARROW};
    }
    if (c == '.' && at[1] == '.' && at[2] == '.') {
        cursor->at += 2;
        return (struct symbol){TOKEN_ELLIPSIS};
    }
    return symbols[c].alone;
}

static inline void read_token(struct lexer *lexer) {
    /* Member by member: the processor stalls on a wide load of what was just stored in parts. */
    struct source_location start = {lexer->cursor.at, lexer->cursor.line_start, lexer->cursor.line};
    char c = *start.at;
    if (word_has_digit(c) || (c == '.' && word_has_digit(start.at[1]))) {
        lexer_add(lexer, read_number(&lexer->cursor), start);
        return;
    }
    struct word word = {0};
    if (word_has_ascii(c) || (unsigned char)c >= 0x80)
        word = word_at(start.at, lexer->end);
    char next = start.at[word.len];
    if ((next == '"' || next == '\'') && quotes_read(lexer, word.len))
        return;
    if (word.len) {
        lexer->cursor.at += word.len;
        lexer_add(lexer, word.kind, start)->is_ascii = word.is_ascii;
        return;
    }
    struct symbol symbol = read_symbol(&lexer->cursor);
    if (symbol.kind <= TOKEN_INVALID) {
        lexer_add_invalid(lexer, start, "a character is not valid here");
        return;
    }
    lexer_add(lexer, symbol.kind, start)->op = symbol.op;
    if (symbol.kind >= TOKEN_LEFT_PAREN && symbol.kind <= TOKEN_LEFT_BRACE)
        lexer->open_brackets++;
    else if (symbol.kind >= TOKEN_RIGHT_PAREN && symbol.kind <= TOKEN_RIGHT_BRACE)
        lexer->open_brackets -= lexer->open_brackets > 0;
}

/* Names and the commonest signs are four tokens in five. With the cursor in locals they take half
 * the time. */
void lexer_read_plain_tokens(struct lexer *lexer) {
    const char *at = lexer->cursor.at, *text = lexer->text, *line_start = lexer->cursor.line_start;
    uint32_t line = lexer->cursor.line;
    size_t count = lexer->tokens.count, room = lexer->budget ? lexer->tokens.capacity : 0;
    for (; count < room; count++) {
        unsigned char c = (unsigned char)*at;
        const char *end = at + 1;
        struct symbol symbol = {0};
        if (word_has_ascii((char)c) && !word_has_digit((char)c)) {
            while (word_has_ascii(*end))
                end++;
            if (*end == '"' || *end == '\'' || (unsigned char)*end >= 0x80)
                break;
            symbol.kind = (uint8_t)word_kind(at, (size_t)(end - at));
            if (symbol.kind >= TOKEN_FIRST_OF_STATEMENTS)
                break;
        } else if (c == '(' || c == '[') {
            symbol = symbols[c].alone;
            lexer->open_brackets++;
        } else if (c == ')' || c == ']') {
            symbol = symbols[c].alone;
            lexer->open_brackets -= lexer->open_brackets > 0;
        } else if (c == ',' || (c == '.' && *end != '.' && !word_has_digit(*end))) {
            symbol = symbols[c].alone;
        } else {
            break;
        }
        lexer->tokens.items[count] = (struct token){symbol.kind,
                                                    0,
                                                    true,
                                                    line,
                                                    (uint32_t)(at - line_start),
                                                    line,
                                                    (uint32_t)(at - text),
                                                    (uint32_t)(end - text)};
        at = end + (*end == ' ');
    }
    lexer->tokens.count = count;
    lexer->cursor.at = at;
}

void lexer_read_token(struct lexer *lexer) {
    if (lexer->budget) {
        read_token(lexer);
        return;
    }
    struct source_location start = lexer->cursor;
    while (lexer->cursor.at < lexer->end - (lexer->end[-1] == '\n'))
        source_location_step(&lexer->cursor);
    lexer->problem = NULL;
    lexer_add_invalid(lexer, start, "too many brackets and strings are never closed");
}
