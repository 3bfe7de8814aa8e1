#include "python/parse.h"

#include "python/literal.h"
#include "python/parser.h"
#include "python/text.h"

static void read_module(struct parser *p) {
    lexer_read_line(&p->lexer);
    p->token = p->lexer.tokens.items + 1;
    rule_block(p, -1);
}

struct syntax_tree parse_module(struct arena *arena, struct str text) {
    struct arena scratch = {0};
    struct parser p = {arena, lexer_start(&scratch, text)};
    read_module(&p);
    if (p.lexer.has_odd_quotes && p.lexer.first_suspect) {
        struct parser again = {arena, lexer_start(&scratch, text)};
        again.lexer.known_unclosed = p.lexer.first_suspect;
        read_module(&again);
        if (!again.lexer.has_odd_quotes)
            p = again;
    }
    struct syntax_tree tree = {text, top(&p), {p.lost.items, p.lost.count, p.lost.capacity}};
    VEC_EACH (const struct type_comment, comment, p.lexer.type_comments)
        VEC_PUSH(arena, tree.type_comments, *comment);
    arena_release(&scratch);
    return tree;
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

static void move_to(struct spot *cursor, const struct origin *origin, uint32_t offset) {
    while (cursor->at < origin->file.data + offset_in_file(origin, offset))
        spot_step(cursor);
}

/* Gives tokens the file's lines and columns. Their offsets are still needed for their text. */
static void place_tokens(struct lexer *lexer, const struct origin *origin) {
    const char *start = origin->file.data + origin->start;
    struct spot cursor = {start, start - origin->column, origin->line};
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
    struct arena scratch = {0};
    text.data = arena_cstr(arena, text);
    struct parser p = {arena, lexer_start(&scratch, text)};
    lexer_read_all(&p.lexer);
    if (origin)
        place_tokens(&p.lexer, origin);
    p.token = p.lexer.tokens.items + 1;
    start(&p);
    struct syntax *node = sees(&p, TOKEN_END) && !p.failure ? top(&p) : NULL;
    if (node && origin)
        place_nodes(node, origin);
    arena_release(&scratch);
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
