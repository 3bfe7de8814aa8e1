#include "python/grammar/parser.h"

#include "base/utf8.h"
#include "python/tokens/word.h"

static uint8_t content_of(enum syntax_kind kind) {
    switch (kind) {
    case SYNTAX_IMPORT:
    case SYNTAX_IMPORT_FROM:
        return SYNTAX_HOLDS_IMPORT | SYNTAX_BEYOND_FORMULA;
    case SYNTAX_WALRUS:
        return SYNTAX_HOLDS_WALRUS | SYNTAX_HOLDS_EFFECT | SYNTAX_BEYOND_FORMULA;
    case SYNTAX_YIELD:
    case SYNTAX_YIELD_FROM:
        return SYNTAX_HOLDS_EFFECT | SYNTAX_BEYOND_FORMULA;
    case SYNTAX_NAME:
    case SYNTAX_INTEGER:
    case SYNTAX_FLOAT:
    case SYNTAX_AND:
    case SYNTAX_NOT:
    case SYNTAX_COMPARE:
    case SYNTAX_BINARY:
    case SYNTAX_UNARY:
    case SYNTAX_TRUE:
    case SYNTAX_FALSE:
    case SYNTAX_NONE:
        return 0;
    default:
        return SYNTAX_BEYOND_FORMULA;
    }
}

struct syntax *parser_finish(struct parser *p, struct draft draft, enum syntax_kind kind) {
    size_t count = p->stack.count - draft.mark;
    struct syntax *node = arena_take(p->arena, sizeof *node + count * sizeof *node->child);
    uint16_t height = 0;
    uint8_t content = content_of(kind);
    for (size_t i = 0; i < count; i++) {
        const struct syntax *child = node->child[i] = p->stack.items[draft.mark + i];
        if (child && child->height > height)
            height = child->height;
        content |= child ? child->content : 0;
    }
    const struct token *last = p->token - 1;
    bool is_empty = last->end <= draft.start;
    *node = (struct syntax){.kind = (uint8_t)kind,
                            .content = content,
                            .height = (uint16_t)(height + 1),
                            .line = draft.line,
                            .column = draft.column,
                            .end_line = is_empty ? draft.line : last->end_line,
                            .start = draft.start,
                            .end = is_empty ? draft.start : last->end,
                            .count = (uint32_t)count};
    p->stack.count = draft.mark;
    push(p, node);
    return node;
}

struct syntax *parser_finish_token(struct parser *p, enum syntax_kind kind) {
    const struct token *token = p->token++;
    struct syntax *node = arena_take(p->arena, sizeof *node);
    *node = (struct syntax){.kind = (uint8_t)kind,
                            .content = content_of(kind),
                            .height = 1,
                            .line = token->line,
                            .column = token->column,
                            .end_line = token->end_line,
                            .start = token->start,
                            .end = token->end};
    push(p, node);
    return node;
}

void parser_fail(struct parser *p, const char *reason) {
    if (!p->failure)
        p->failure = reason;
    p->token = line_end(p);
}

static void fail_here(struct parser *p) {
    parser_fail(p, sees(p, TOKEN_END) ? "the statement is not complete"
                                      : "it is not valid in Python 3");
}

void parser_fail_rule(struct parser *p) {
    fail_here(p);
    parser_finish(p, begin(p), SYNTAX_LOST);
}

void parser_expect(struct parser *p, enum token_kind kind) {
    if (!take(p, kind))
        fail_here(p);
}

void parser_fail_too_deep(struct parser *p) {
    parser_fail(p, "an expression is nested too deeply");
}

static struct str token_text(const struct parser *p) {
    return (struct str){p->lexer.text + p->token->start, p->token->end - p->token->start};
}

bool parser_sees_word(const struct parser *p, struct str word) {
    return sees(p, TOKEN_NAME) && str_equal(token_text(p), word);
}

struct name parser_expect_name(struct parser *p) {
    struct name name = {STR(""), p->token->line, p->token->column};
    if (sees(p, TOKEN_NAME))
        name.text = p->token->is_ascii ? token_text(p) : utf8_normalise(p->arena, token_text(p));
    parser_expect(p, TOKEN_NAME);
    return name;
}

void rule_name(struct parser *p, enum syntax_kind kind) {
    if (sees(p, TOKEN_NAME) && p->token->is_ascii) {
        struct name name = {token_text(p), p->token->line, p->token->column};
        set_name(parser_finish_token(p, kind), name);
        return;
    }
    struct draft draft = begin(p);
    struct name name = parser_expect_name(p);
    set_name(parser_finish(p, draft, kind), name);
}

void rule_after(struct parser *p, enum token_kind kind, rule *item) {
    if (take(p, kind))
        item(p);
    else
        push(p, NULL);
}

void rule_items(struct parser *p, rule *item, enum token_kind closer) {
    while (!sees(p, closer)) {
        item(p);
        if (!take(p, TOKEN_COMMA))
            break;
    }
    parser_expect(p, closer);
}
