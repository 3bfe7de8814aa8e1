#include "python/literal.h"

#include "base/utf8.h"
#include "python/tokens/quotes.h"
#include "python/tokens/word.h"

enum { NOT_A_DIGIT = 16, LAST_CODE_POINT = 0x10ffff };

static unsigned digit_value(char c) {
    int letter = c | 0x20;
    return word_has_digit(c)                ? (unsigned)(c - '0')
           : letter >= 'a' && letter <= 'f' ? (unsigned)(letter - 'a' + 10)
                                            : NOT_A_DIGIT;
}

/* Reads the spelling of a string, which the lexer has found to be whole. */
struct reader {
    struct str text;
    size_t at;
    struct buf value;
};

static char peek(const struct reader *reader) {
    return reader->text.data[reader->at];
}

/* Reads up to `most` digits, and gives how many there were. */
static size_t read_digits(struct reader *reader, unsigned base, size_t most, uint32_t *code) {
    size_t count = 0;
    for (*code = 0; count < most && digit_value(peek(reader)) < base; count++, reader->at++)
        *code = *code * base + digit_value(peek(reader));
    return count;
}

/* Reads the escape after a backslash. False for one that stays as it is written. */
static bool read_escape(struct reader *reader, bool is_bytes) {
    static const char letters[] = "\\'\"abfnrtv";
    static const char meanings[] = "\\'\"\a\b\f\n\r\t\v";
    char c = peek(reader);
    const char *letter = c ? strchr(letters, c) : NULL;
    if (letter || c == '\n') {
        if (letter)
            buf_add_char(&reader->value, meanings[letter - letters]);
        reader->at++;
        return true;
    }
    uint32_t code;
    if (!read_digits(reader, 8, 3, &code)) {
        size_t digits = c == 'x' ? 2 : is_bytes ? 0 : c == 'u' ? 4 : c == 'U' ? 8 : 0;
        reader->at++;
        if (!digits || read_digits(reader, 16, digits, &code) < digits || code > LAST_CODE_POINT)
            return false;
    }
    if (is_bytes)
        buf_add_char(&reader->value, (char)code);
    else
        utf8_add(&reader->value, code);
    return true;
}

/* Reads a byte, or a backslash and what belongs to it. */
static void read_character(struct reader *reader, struct quotes quotes) {
    size_t start = reader->at++;
    if (reader->text.data[start] == '\\') {
        if (!quotes.is_raw && read_escape(reader, quotes.kind == TOKEN_BYTES))
            return;
        reader->at = start + 2;
    }
    buf_add(&reader->value, str_slice(reader->text, start, reader->at));
}

/* Reads up to the next backslash or quote. False if that is at hand. */
static bool read_plain_run(struct reader *reader) {
    size_t len = strcspn(reader->text.data + reader->at, "\\\"'");
    buf_add(&reader->value, str_slice(reader->text, reader->at, reader->at + len));
    reader->at += len;
    return len;
}

/* Skips what stands between two pieces, and the opening of the second. */
static struct quotes open_piece(struct reader *reader) {
    for (bool is_comment = false; is_comment || !(word_has_ascii(peek(reader)) ||
                                                  peek(reader) == '"' || peek(reader) == '\'');
         reader->at++)
        is_comment = peek(reader) == '#' || (is_comment && peek(reader) != '\n');
    size_t start = reader->at;
    while (word_has_ascii(peek(reader)))
        reader->at++;
    struct quotes quotes =
        quotes_opening(str_slice(reader->text, start, reader->text.len), reader->at - start);
    reader->at += quotes.count;
    return quotes;
}

static bool has_value(const struct syntax *node) {
    return syntax_is(node, SYNTAX_STRING) || syntax_is(node, SYNTAX_BYTES);
}

/* `offsets` may be NULL. */
static struct str decode(struct arena *arena, struct str spelling,
                         struct literal_offsets *offsets) {
    struct reader reader = {spelling};
    size_t end = 0;
    while (reader.at < spelling.len) {
        struct quotes quotes = open_piece(&reader);
        while (!quotes_close_at(quotes, spelling.data + reader.at)) {
            size_t start = reader.at;
            if (offsets || !read_plain_run(&reader))
                read_character(&reader, quotes);
            while (offsets && offsets->count < reader.value.len)
                VEC_PUSH(arena, *offsets, (uint32_t)start);
        }
        end = reader.at;
        reader.at += quotes.count;
    }
    if (offsets)
        VEC_PUSH(arena, *offsets, (uint32_t)end);
    struct str value = {arena_cstr(arena, buf_str(&reader.value)), reader.value.len};
    buf_release(&reader.value);
    return value;
}

struct str literal_string(struct arena *arena, const struct syntax *node) {
    if (!has_value(node))
        return (struct str){0};
    struct reader reader = {node->spelling};
    struct quotes quotes = open_piece(&reader);
    struct str content = {reader.text.data + reader.at, reader.text.len - reader.at - quotes.count};
    bool is_plain =
        !memchr(content.data, '\\', content.len) &&
        memchr(content.data, quotes.mark, content.len + 1) == content.data + content.len;
    return is_plain ? content : decode(arena, node->spelling, NULL);
}

struct str literal_string_mapped(struct arena *arena, const struct syntax *node,
                                 struct literal_offsets *offsets) {
    offsets->count = 0;
    return has_value(node) ? decode(arena, node->spelling, offsets) : (struct str){0};
}

bool literal_integer(const struct syntax *node, int64_t *value) {
    int sign = 1;
    if (syntax_is(node, SYNTAX_UNARY) && node->op != OPERATOR_INVERT) {
        sign = node->op == OPERATOR_SUBTRACT ? -1 : 1;
        node = node->child[0];
    }
    if (!syntax_is(node, SYNTAX_INTEGER))
        return false;
    struct str digits = node->spelling;
    int letter = digits.len > 1 ? digits.data[1] | 0x20 : 0;
    unsigned base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
    *value = 0;
    for (size_t i = base == 10 ? 0 : 2; i < digits.len; i++) {
        unsigned digit = digit_value(digits.data[i]);
        if (digits.data[i] != '_' &&
            (digit >= base || __builtin_mul_overflow(*value, base, value) ||
             __builtin_add_overflow(*value, sign * (int)digit, value)))
            return false;
    }
    return true;
}

const char *literal_summary(struct arena *arena, const struct syntax *block) {
    const struct syntax *first = block->count ? block->child[0] : NULL;
    if (!syntax_is(first, SYNTAX_EXPRESSION) || !syntax_is(first->child[0], SYNTAX_STRING))
        return NULL;
    struct str text = literal_string(arena, first->child[0]);
    char *summary = ARENA_ARRAY(arena, char, text.len + 1);
    size_t len = 0;
    size_t spaces = 0;
    size_t line_ends = 0;
    for (size_t i = 0; i < text.len && (!len || line_ends < 2); i++) {
        char c = text.data[i];
        if (c == ' ' || (c >= '\t' && c <= '\r')) {
            spaces++;
            line_ends += c == '\n';
            continue;
        }
        if (spaces && len)
            summary[len++] = ' ';
        summary[len++] = c;
        spaces = line_ends = 0;
    }
    return len ? utf8_storable(arena, (struct str){summary, len}).data : NULL;
}

bool literal_is_strings(const struct syntax *node) {
    if (!syntax_is(node, SYNTAX_TUPLE) && !syntax_is(node, SYNTAX_LIST) &&
        !syntax_is(node, SYNTAX_SET))
        return false;
    SYNTAX_EACH (item, node)
        if (item->kind != SYNTAX_STRING)
            return false;
    return true;
}
