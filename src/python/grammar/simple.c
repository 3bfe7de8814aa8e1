/* The statements that have no body. */
#include "python/grammar/parser.h"

static void rule_word(struct parser *p) {
    rule_name(p, SYNTAX_WORD);
}

/* The parts may be written with spaces between them, or have been normalised. */
static struct str join_words(struct arena *arena, const struct syntax *dotted) {
    if (dotted->count < 2)
        return dotted->count ? dotted->child[0]->name : STR("");
    size_t size = 0;
    SYNTAX_EACH (word, dotted)
        size += word->name.len + 1;
    char *text = ARENA_ARRAY(arena, char, size);
    char *end = text;
    SYNTAX_EACH (word, dotted) {
        if (end != text)
            *end++ = '.';
        memcpy(end, word->name.data, word->name.len);
        end += word->name.len;
    }
    return (struct str){text, (size_t)(end - text)};
}

static void finish_dotted(struct parser *p, struct draft draft) {
    struct syntax *dotted = parser_finish(p, draft, SYNTAX_DOTTED);
    set_name(dotted, (struct name){join_words(p->arena, dotted), draft.line, draft.column});
}

/* dotted: NAME ('.' NAME)* */
static void rule_dotted(struct parser *p) {
    struct draft draft = begin(p);
    do
        rule_word(p);
    while (take(p, TOKEN_DOT));
    finish_dotted(p, draft);
}

/* alias: dotted ['as' NAME] */
static void rule_alias(struct parser *p) {
    struct draft draft = begin(p);
    rule_dotted(p);
    rule_after(p, TOKEN_AS, rule_word);
    parser_finish(p, draft, SYNTAX_ALIAS);
}

/* member_alias: NAME ['as' NAME] */
static void rule_member_alias(struct parser *p) {
    if (sees_name_before(p, TOKEN_DOT))
        parser_fail_rule(p);
    else
        rule_alias(p);
}

/* Pushes each of `item (',' item)*`. */
static void rule_some(struct parser *p, rule *item) {
    do
        item(p);
    while (take(p, TOKEN_COMMA));
}

/* import_from: 'from' '.'* [dotted] 'import' ('*' | '(' member_aliases ')' | member_aliases) */
static void finish_import_from(struct parser *p, struct draft draft, uint8_t flags) {
    size_t level = 0;
    for (; sees(p, TOKEN_DOT) || sees(p, TOKEN_ELLIPSIS); p->token++)
        level += sees(p, TOKEN_DOT) ? 1 : 3;
    if (level > UINT8_MAX)
        parser_fail(p, "an import has too many dots");
    if (level && sees(p, TOKEN_IMPORT))
        finish_dotted(p, begin(p));
    else
        rule_dotted(p);
    parser_expect(p, TOKEN_IMPORT);
    if (take(p, TOKEN_LEFT_PAREN)) {
        if (sees(p, TOKEN_RIGHT_PAREN))
            parser_fail(p, "an import names nothing");
        rule_items(p, rule_member_alias, TOKEN_RIGHT_PAREN);
    } else if (!take_operator(p, OPERATOR_MULTIPLY)) {
        rule_some(p, rule_member_alias);
    }
    struct syntax *statement = parser_finish(p, draft, SYNTAX_IMPORT_FROM);
    statement->level = (uint8_t)level;
    statement->flags = flags;
}

/* type_alias: 'type' NAME type_parameters '=' expression */
static void rule_type_alias(struct parser *p) {
    struct draft draft = begin(p);
    p->token++;
    struct name name = parser_expect_name(p);
    rule_type_parameters(p);
    parser_expect(p, TOKEN_ASSIGN);
    rule_expression(p);
    set_name(parser_finish(p, draft, SYNTAX_TYPE_ALIAS), name);
}

static void mark_single_target(struct parser *p) {
    enum syntax_kind kind = top(p)->kind;
    if (kind == SYNTAX_TUPLE || kind == SYNTAX_LIST || kind == SYNTAX_STARRED)
        parser_fail(p, "it has several targets where one is allowed");
    parser_mark_target(p, top(p), SYNTAX_IS_STORED);
}

/* assignment: value (':' expression ['=' value] | AUGMENTED value | ('=' value)*) */
static void rule_assignment(struct parser *p) {
    struct draft draft = begin(p);
    rule_value(p);
    if (take(p, TOKEN_COLON)) {
        mark_single_target(p);
        rule_expression(p);
        rule_after(p, TOKEN_ASSIGN, rule_value);
        parser_finish(p, draft, SYNTAX_ANNOTATED);
    } else if (sees(p, TOKEN_AUGMENTED)) {
        uint8_t op = p->token++->op;
        mark_single_target(p);
        rule_value(p);
        parser_finish(p, draft, SYNTAX_AUGMENTED)->op = op;
    } else {
        enum syntax_kind kind = sees(p, TOKEN_ASSIGN) ? SYNTAX_ASSIGN : SYNTAX_EXPRESSION;
        while (take(p, TOKEN_ASSIGN)) {
            parser_mark_target(p, top(p), SYNTAX_IS_STORED);
            rule_value(p);
        }
        parser_finish(p, draft, kind);
    }
}

static void rule_optional(struct parser *p, rule *item) {
    if (parser_sees_expression(p))
        item(p);
    else
        push(p, NULL);
}

/* Pushes each of `expression (',' expression)* [',']`. */
static void rule_deleted(struct parser *p) {
    do {
        rule_expression(p);
        parser_mark_target(p, top(p), SYNTAX_IS_DELETED);
    } while (take(p, TOKEN_COMMA) && parser_sees_expression(p));
}

/* Pushes the children of the statement that starts with `keyword`, and gives its kind. */
static enum syntax_kind continue_statement(struct parser *p, enum token_kind keyword) {
    switch (keyword) {
    case TOKEN_RETURN:
        rule_optional(p, rule_expressions);
        return SYNTAX_RETURN;
    case TOKEN_RAISE:
        rule_optional(p, rule_expression);
        rule_after(p, TOKEN_FROM, rule_expression);
        return SYNTAX_RAISE;
    case TOKEN_ASSERT:
        rule_expression(p);
        rule_after(p, TOKEN_COMMA, rule_expression);
        return SYNTAX_ASSERT;
    case TOKEN_DEL:
        rule_deleted(p);
        return SYNTAX_DELETE;
    case TOKEN_IMPORT:
        rule_some(p, rule_alias);
        return SYNTAX_IMPORT;
    case TOKEN_GLOBAL:
    case TOKEN_NONLOCAL:
        rule_some(p, rule_word);
        return keyword == TOKEN_GLOBAL ? SYNTAX_GLOBAL : SYNTAX_NONLOCAL;
    case TOKEN_PASS:
        return SYNTAX_PASS;
    case TOKEN_BREAK:
        return SYNTAX_BREAK;
    case TOKEN_CONTINUE:
        return SYNTAX_CONTINUE;
    default:
        parser_fail(p, "a statement with a body cannot start here");
        return SYNTAX_LOST;
    }
}

void rule_simple_statement(struct parser *p) {
    struct draft draft = begin(p);
    bool is_lazy = (sees_name_before(p, TOKEN_FROM) || sees_name_before(p, TOKEN_IMPORT)) &&
                   parser_sees_word(p, STR("lazy"));
    uint8_t flags = is_lazy ? SYNTAX_IS_LAZY : 0;
    p->token += is_lazy;
    if (take(p, TOKEN_FROM))
        finish_import_from(p, draft, flags);
    else if (p->token->kind >= TOKEN_FIRST_OF_STATEMENTS)
        parser_finish(p, draft, continue_statement(p, p->token++->kind))->flags |= flags;
    else if (sees_name_before(p, TOKEN_NAME) && parser_sees_word(p, STR("type")))
        rule_type_alias(p);
    else
        rule_assignment(p);
    if (!sees(p, TOKEN_END) && !sees(p, TOKEN_SEMICOLON))
        parser_expect(p, TOKEN_END);
}
