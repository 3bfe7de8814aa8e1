#include "python/parse.h"

#include "python/grammar/parser.h"
#include "python/literal.h"
#include "python/text.h"

static void release(struct parser *p) {
    lexer_release(&p->lexer);
    arena_release(&p->scratch);
}

static struct syntax_tree read_module(struct arena *arena, struct str text,
                                      struct odd_quotes *quotes) {
    struct parser p = {arena, lexer_start(arena, text)};
    p.lexer.odd_quotes.known_unclosed = quotes->first_suspect;
    rule_module(&p);
    *quotes = p.lexer.odd_quotes;
    struct syntax_tree tree = {text, top(&p), p.lost, p.lexer.type_comments};
    release(&p);
    return tree;
}

struct syntax_tree parse_module(struct arena *arena, struct str text) {
    struct odd_quotes quotes = {0};
    struct syntax_tree tree = read_module(arena, text, &quotes);
    if (!quotes.are_found || !quotes.first_suspect)
        return tree;
    struct syntax_tree mended = read_module(arena, text, &quotes);
    return quotes.are_found ? tree : mended;
}

/* Where a fragment's bytes are in a file. */
struct origin {
    struct str file;
    uint32_t start, line, column;
    const uint32_t *offsets; /* from `start`, for each byte and the end; NULL if they are in step */
};

static uint32_t offset_in_file(const struct origin *origin, uint32_t offset) {
    return origin->start + (origin->offsets ? origin->offsets[offset] : offset);
}

static void move_to(struct source_location *cursor, const struct origin *origin, uint32_t offset) {
    while (cursor->at < origin->file.data + offset_in_file(origin, offset))
        source_location_step(cursor);
}

/* Gives tokens the file's lines and columns. Their offsets are still needed for their text. */
static void place_tokens(struct lexer *lexer, const struct origin *origin) {
    const char *start = origin->file.data + origin->start;
    struct source_location cursor = {start, start - origin->column, origin->line};
    VEC_EACH (struct token, token, lexer->tokens) {
        move_to(&cursor, origin, token->start);
        token->line = cursor.line;
        token->column = (uint32_t)(cursor.at - cursor.line_start);
        if (token->end > token->start)
            move_to(&cursor, origin, token->end - 1);
        token->end_line = cursor.line;
    }
}

static void place_nodes(struct syntax *node, const struct origin *origin) {
    node->start = offset_in_file(origin, node->start);
    node->end = offset_in_file(origin, node->end);
    SYNTAX_EACH (child, node)
        place_nodes((struct syntax *)child, origin);
}

/* `origin` is NULL for a text that is in no file. */
static const struct syntax *parse_fragment(struct arena *arena, struct str text,
                                           const struct origin *origin, rule *start) {
    if (!text.data || text.len > TEXT_LARGEST)
        return NULL;
    text.data = arena_cstr(arena, text);
    struct parser p = {arena, lexer_start(arena, text)};
    lexer_read_all(&p.lexer);
    if (origin)
        place_tokens(&p.lexer, origin);
    p.token = p.lexer.tokens.items + 1;
    start(&p);
    struct syntax *node = sees(&p, TOKEN_END) && !p.failure ? top(&p) : NULL;
    if (node && origin)
        place_nodes(node, origin);
    release(&p);
    return node;
}

const struct syntax *parse_expression(struct arena *arena, struct str text) {
    return parse_fragment(arena, text, NULL, rule_expressions);
}

const struct syntax *parse_quoted(struct arena *arena, const struct syntax_tree *tree,
                                  const struct syntax *string) {
    if (!syntax_is(string, SYNTAX_STRING))
        return NULL;
    struct arena scratch = {0};
    struct literal_offsets offsets = {0};
    struct str value = literal_string_mapped(&scratch, string, &offsets);
    struct origin origin = {tree->text, string->start, string->line, string->column, offsets.items};
    const struct syntax *node = parse_fragment(arena, value, &origin, rule_expressions);
    arena_release(&scratch);
    return node;
}

/* comment: '(' arguments ')' '->' expression | expressions */
static void rule_comment(struct parser *p) {
    const struct token *arrow = p->token;
    while (arrow->kind != TOKEN_ARROW && arrow->kind != TOKEN_END)
        arrow++;
    if (arrow->kind == TOKEN_END) {
        rule_expressions(p);
        return;
    }
    struct draft draft = begin(p);
    parser_expect(p, TOKEN_LEFT_PAREN);
    rule_items(p, rule_argument, TOKEN_RIGHT_PAREN);
    parser_finish(p, draft, SYNTAX_ITEMS);
    parser_expect(p, TOKEN_ARROW);
    rule_expression(p);
    parser_finish(p, draft, SYNTAX_SIGNATURE);
}

const struct syntax *parse_type_comment(struct arena *arena, const struct syntax_tree *tree,
                                        const struct type_comment *comment) {
    struct origin origin = {tree->text, (uint32_t)(comment->text.data - tree->text.data),
                            comment->line, comment->column};
    return parse_fragment(arena, comment->text, &origin, rule_comment);
}
