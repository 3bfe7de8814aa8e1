#include "source/lexer.h"

enum { TAB_SIZE = 8, MOST_FIELD_DEPTH = 150 };

static int peek(const struct lexer *lexer, size_t ahead) {
    return lexer->at + ahead < lexer->text.len ? (unsigned char)lexer->text.data[lexer->at + ahead]
                                               : -1;
}

static bool is_line_end(int c) {
    return c == '\n' || c == '\r';
}

static bool is_quote(int c) {
    return c == '"' || c == '\'';
}

static bool is_word_byte(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c >= 0x80;
}

/* Passes one character, counting CR, LF and CRLF as one line end each. */
static void advance(struct lexer *lexer) {
    int c = peek(lexer, 0);
    lexer->at += c == '\r' && peek(lexer, 1) == '\n' ? 2 : c >= 0;
    lexer->lines_passed += is_line_end(c);
}

static void skip_comment(struct lexer *lexer) {
    while (peek(lexer, 0) >= 0 && !is_line_end(peek(lexer, 0)))
        lexer->at++;
}

static enum token_kind read_word_or_string(struct lexer *lexer, int nesting);

/* Passes a replacement field after its "{". From Python 3.12 it may hold any expression, quotes of
 * the same kind and comments included; after its ":" only braces count. */
static void skip_field(struct lexer *lexer, int nesting) {
    int depth = 0;
    bool is_format = false;
    lexer->is_confused |= nesting > MOST_FIELD_DEPTH;
    for (int c; !lexer->is_confused && (c = peek(lexer, 0)) >= 0;) {
        if (!is_format && (is_quote(c) || is_word_byte(c))) {
            read_word_or_string(lexer, nesting + 1);
            continue;
        }
        advance(lexer);
        if (c == '}' && depth == 0)
            return;
        if (is_format && c == '{')
            skip_field(lexer, nesting + 1);
        else if (!is_format && c == '#')
            skip_comment(lexer);
        else if (!is_format)
            depth += (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
        is_format |= c == ':' && depth == 0;
    }
}

static void skip_escape(struct lexer *lexer, bool is_raw, bool has_fields) {
    if (has_fields && !is_raw && peek(lexer, 0) == 'N' && peek(lexer, 1) == '{')
        lexer->at += 2; /* \N{DIGIT ONE} is no field */
    else if (!has_fields || peek(lexer, 0) != '{')
        advance(lexer);
}

static void skip_string(struct lexer *lexer, bool is_raw, bool has_fields, int nesting) {
    int quote = peek(lexer, 0);
    bool is_triple = peek(lexer, 1) == quote && peek(lexer, 2) == quote;
    lexer->at += is_triple ? 3 : 1;
    for (int c;
         !lexer->is_confused && (c = peek(lexer, 0)) >= 0 && (is_triple || !is_line_end(c));) {
        if (c == quote && (!is_triple || (peek(lexer, 1) == quote && peek(lexer, 2) == quote))) {
            lexer->at += is_triple ? 3 : 1;
            return;
        }
        advance(lexer);
        if (c == '\\')
            skip_escape(lexer, is_raw, has_fields);
        else if (c == '{' && has_fields && peek(lexer, 0) == '{')
            lexer->at++;
        else if (c == '{' && has_fields)
            skip_field(lexer, nesting);
    }
    lexer->is_confused = true;
}

/* Whether a word is a string's prefix, and what that says. A keyword may touch a quote too. */
static bool read_prefix(struct str word, bool *is_raw, bool *has_fields) {
    for (size_t i = 0; i < word.len; i++) {
        if (i == 2 || !strchr("rRbBuUfFtT", word.data[i]))
            return false;
        *is_raw |= strchr("rR", word.data[i]) != NULL;
        *has_fields |= strchr("fFtT", word.data[i]) != NULL;
    }
    return true;
}

static enum token_kind read_word_or_string(struct lexer *lexer, int nesting) {
    size_t start = lexer->at;
    while (is_word_byte(peek(lexer, 0)))
        lexer->at++;
    bool is_raw = false;
    bool has_fields = false;
    if (!is_quote(peek(lexer, 0)) ||
        !read_prefix(str_slice(lexer->text, start, lexer->at), &is_raw, &has_fields))
        return TOKEN_WORD;
    skip_string(lexer, is_raw, has_fields, nesting);
    return TOKEN_STRING;
}

static void read_token(struct lexer *lexer, int *depth) {
    size_t start = lexer->at;
    int c = peek(lexer, 0);
    *depth -= c == ')' || c == ']' || c == '}';
    struct token token = {TOKEN_MARK, .line = lexer->lines_passed + 1, .depth = *depth};
    *depth += c == '(' || c == '[' || c == '{';
    if (is_quote(c) || is_word_byte(c))
        token.kind = read_word_or_string(lexer, 0);
    else /* An operator keeps its "=", so that a lone one always assigns. */
        lexer->at += c && peek(lexer, 1) == '=' && strchr("=!<>+-*/%&|^@:", c) ? 2 : 1;
    token.text = str_slice(lexer->text, start, lexer->at);
    VEC_PUSH(lexer->arena, lexer->buffer, token);
    lexer->is_confused |= *depth < 0;
}

bool lexer_next_line(struct lexer *lexer, struct tokens *tokens, size_t *indent) {
    if (lexer->at == 0 && str_starts_with(lexer->text, STR("\xef\xbb\xbf")))
        lexer->at = 3;
    lexer->buffer.count = 0;
    size_t column = 0;
    int depth = 0;
    for (int c; !lexer->is_confused && (c = peek(lexer, 0)) >= 0;) {
        if (c == ' ' || c == '\t' || c == '\f') {
            column = c == ' ' ? column + 1 : c == '\t' ? (column / TAB_SIZE + 1) * TAB_SIZE : 0;
            lexer->at++;
        } else if (c == '#') {
            skip_comment(lexer);
        } else if (c == '\\' && is_line_end(peek(lexer, 1))) {
            lexer->at++;
            advance(lexer);
        } else if (is_line_end(c)) {
            advance(lexer);
            column = 0;
            if (lexer->buffer.count && depth == 0)
                break;
        } else {
            if (!lexer->buffer.count)
                *indent = column;
            read_token(lexer, &depth);
        }
    }
    lexer->is_confused |= depth != 0;
    *tokens = (struct tokens){lexer->buffer.items, lexer->buffer.count};
    return tokens->count && !lexer->is_confused;
}

bool tokens_have(struct tokens tokens, size_t at, const char *text) {
    return at < tokens.count && tokens.items[at].text.data[0] == text[0] &&
           str_equal(tokens.items[at].text, str_from(text));
}

size_t tokens_find(struct tokens tokens, size_t start, const char *text, int depth) {
    while (start < tokens.count &&
           !(tokens.items[start].depth == depth && tokens_have(tokens, start, text)))
        start++;
    return start < tokens.count ? start : tokens.count;
}
