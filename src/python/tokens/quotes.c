#include "python/tokens/quotes.h"

#include "python/tokens/word.h"

enum { DEEPEST_FIELD = 150 };

struct quotes quotes_opening(struct str text, size_t prefix_len) {
    const char *at = text.data + prefix_len;
    bool is_triple = text.len - prefix_len >= 3 && at[1] == at[0] && at[2] == at[0];
    struct quotes quotes = {TOKEN_STRING, at[0], is_triple ? 3 : 1};
    for (size_t i = 0; i < prefix_len && quotes.kind != TOKEN_INVALID; i++) {
        int letter = text.data[i] | 0x20;
        if (letter == 'r' && !quotes.is_raw)
            quotes.is_raw = true;
        else if (quotes.kind == TOKEN_STRING && (letter == 'b' || letter == 'f' || letter == 't'))
            quotes.kind = letter == 'b'   ? TOKEN_BYTES
                          : letter == 'f' ? TOKEN_FSTRING
                                          : TOKEN_TSTRING;
        else if (letter != 'u' || prefix_len > 1)
            quotes.kind = TOKEN_INVALID;
    }
    return quotes;
}

static bool is_cut_off(const struct lexer *lexer, struct quotes quotes) {
    return lexer->cursor.at == lexer->end || (*lexer->cursor.at == '\n' && quotes.count == 1);
}

/* Most of a string is bytes that can neither end it nor start an escape or a field. */
static void skip_plain_bytes(struct source_location *cursor) {
    static const bool is_special[256] = {
        ['\0'] = true, ['\n'] = true, ['"'] = true, ['\''] = true,
        ['\\'] = true, ['{'] = true,  ['}'] = true,
    };
    const char *at = cursor->at;
    while (!is_special[(unsigned char)*at])
        at++;
    cursor->at = at;
}

/* Stops at the closing quotes, and is false if there are none. */
static bool skip_content(struct lexer *lexer, struct quotes quotes) {
    for (struct source_location *cursor = &lexer->cursor;; source_location_step(cursor)) {
        skip_plain_bytes(cursor);
        if (quotes_close_at(quotes, cursor->at))
            return true;
        if (is_cut_off(lexer, quotes))
            return false;
        if (*cursor->at == '\\' && cursor->at + 1 < lexer->end)
            cursor->at++;
    }
}

/* A backslash does not hide a brace, but \N{DASH} is no field. */
static void skip_escape(struct lexer *lexer, struct quotes quotes) {
    struct source_location *cursor = &lexer->cursor;
    const char *at = ++cursor->at;
    if (at[0] == 'N' && at[1] == '{' && !quotes.is_raw) {
        at += 2;
        while (word_has_ascii(*at) || *at == ' ' || *at == '-')
            at++;
        cursor->at = at + (*at == '}');
    } else if (at < lexer->end && *at != '{' && *at != '}') {
        source_location_step(cursor);
    }
}

static void add_bytes(struct lexer *lexer, enum token_kind kind, size_t count) {
    struct source_location start = lexer->cursor;
    lexer->cursor.at += count;
    lexer_add(lexer, kind, start);
}

static bool read_field(struct lexer *lexer, struct quotes quotes);

/* Reads text and fields, up to the closing quotes or, in a field's format, up to its brace. */
static bool read_template(struct lexer *lexer, struct quotes quotes, bool is_format) {
    for (struct source_location *cursor = &lexer->cursor;;) {
        skip_plain_bytes(cursor);
        char c = *cursor->at;
        if (quotes_close_at(quotes, cursor->at))
            return !is_format;
        if (is_cut_off(lexer, quotes))
            return false;
        if (c == '\\') {
            skip_escape(lexer, quotes);
        } else if (c != '{' && c != '}') {
            source_location_step(cursor);
        } else if (!is_format && cursor->at[1] == c) {
            cursor->at += 2;
        } else if (c == '}') {
            return is_format;
        } else if (!read_field(lexer, quotes)) {
            return false;
        }
    }
}

/* Reads a field's expression, and stops at the ":" or "}" after it. */
static bool read_field_value(struct lexer *lexer) {
    size_t outer_brackets = lexer->open_brackets;
    for (;;) {
        lexer_skip_layout(lexer);
        const char *at = lexer->cursor.at;
        if (at == lexer->end)
            return false;
        if (lexer->open_brackets == outer_brackets) {
            if (*at == ':' || *at == '}' || *at == ')' || *at == ']')
                return *at == ':' || *at == '}';
            if (*at == '!' && word_has_ascii(at[1])) {
                lexer->cursor.at += 2;
                continue;
            }
        }
        lexer_read_token(lexer);
        enum token_kind kind = lexer->tokens.items[lexer->tokens.count - 1].kind;
        if (kind == TOKEN_INVALID || kind >= TOKEN_FIRST_OF_STATEMENTS)
            return false;
    }
}

/* Gives "{", the value's tokens, ":" and the fields of a format, and "}". */
static bool read_field(struct lexer *lexer, struct quotes quotes) {
    add_bytes(lexer, TOKEN_LEFT_BRACE, 1);
    bool is_read = ++lexer->open_fields <= DEEPEST_FIELD && read_field_value(lexer);
    if (is_read && *lexer->cursor.at == ':') {
        add_bytes(lexer, TOKEN_COLON, 1);
        is_read = read_template(lexer, quotes, true);
    }
    lexer->open_fields--;
    if (is_read)
        add_bytes(lexer, TOKEN_RIGHT_BRACE, 1);
    return is_read;
}

static bool read_formatted(struct lexer *lexer, struct quotes quotes,
                           struct source_location start) {
    struct lexer_mark content = lexer_mark(lexer);
    lexer_add(lexer, quotes.kind, start);
    if (read_template(lexer, quotes, false)) {
        add_bytes(lexer, TOKEN_CLOSING_QUOTES, quotes.count);
        return true;
    }
    /* Inside a field, the outermost string fails too, and goes back for all. */
    if (!lexer->open_fields)
        lexer_rewind(lexer, content);
    return false;
}

/* Whether the triple quotes at `at` stand before a word, under a header, or after "=" or "(". */
static bool look_opening(const char *content, const char *at) {
    if (word_has_ascii(at[3]))
        return true;
    const char *before = at - 1;
    if (before > content && (*before == 'r' || *before == 'f'))
        before--;
    bool starts_line = false;
    for (; before > content && (*before == ' ' || *before == '\t' || *before == '\n'); before--)
        starts_line |= *before == '\n';
    return starts_line ? *before == ':'
                       : (at[3] == '\n' || at[3] == '\\') && (*before == '=' || *before == '(');
}

static bool read_closed(struct lexer *lexer, struct quotes quotes, struct source_location start) {
    struct source_location content = lexer->cursor;
    bool has_fields = quotes.kind == TOKEN_FSTRING || quotes.kind == TOKEN_TSTRING;
    if (has_fields) {
        if (read_formatted(lexer, quotes, start))
            return true;
        if (lexer->open_fields)
            return false;
    }
    if (!skip_content(lexer, quotes)) {
        lexer->odd_quotes.are_found |= quotes.count == 3;
        lexer_go_back(lexer, content);
        return false;
    }
    if (!lexer->odd_quotes.first_suspect && quotes.count == 3 && lexer->cursor.line > start.line &&
        look_opening(content.at, lexer->cursor.at))
        lexer->odd_quotes.first_suspect = start.at;
    lexer->cursor.at += quotes.count;
    if (has_fields)
        lexer_add_invalid(lexer, start, "a string's braces do not hold an expression");
    else
        lexer_add(lexer, quotes.kind, start);
    return true;
}

bool quotes_read(struct lexer *lexer, size_t prefix_len) {
    struct source_location start = lexer->cursor;
    struct quotes quotes =
        quotes_opening((struct str){start.at, (size_t)(lexer->end - start.at)}, prefix_len);
    if (quotes.kind == TOKEN_INVALID)
        return false;
    lexer->cursor.at += prefix_len + quotes.count;
    if (start.at == lexer->odd_quotes.known_unclosed || !read_closed(lexer, quotes, start)) {
        if (!lexer->open_fields)
            lexer_skip_line(lexer);
        lexer_add_invalid(lexer, start, "a string is never closed");
    }
    return true;
}
