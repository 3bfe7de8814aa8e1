/* The patterns of a `case`. */
#include "python/grammar/parser.h"

static void rule_pattern(struct parser *p);

/* capture: NAME, which names a node of `kind` unless it is "_" */
static void finish_capture(struct parser *p, struct draft draft, enum syntax_kind kind) {
    bool is_wildcard = parser_sees_word(p, STR("_"));
    struct name name = parser_expect_name(p);
    struct syntax *node = parser_finish(p, draft, kind);
    if (!is_wildcard)
        set_name(node, name);
}

/* element: '*' capture | pattern */
static void rule_element(struct parser *p) {
    struct draft draft = begin(p);
    if (take_operator(p, OPERATOR_MULTIPLY))
        finish_capture(p, draft, SYNTAX_PATTERN_STAR);
    else
        rule_pattern(p);
}

/* entry: '**' capture | sum ':' pattern */
static void rule_entry(struct parser *p) {
    struct draft draft = begin(p);
    if (take_operator(p, OPERATOR_POWER)) {
        finish_capture(p, draft, SYNTAX_PATTERN_STAR);
        return;
    }
    rule_sum(p);
    parser_expect(p, TOKEN_COLON);
    rule_pattern(p);
    parser_finish(p, draft, SYNTAX_PAIR);
}

/* class_argument: [NAME '='] pattern */
static void rule_class_argument(struct parser *p) {
    if (!sees_name_before(p, TOKEN_ASSIGN)) {
        rule_pattern(p);
        return;
    }
    struct draft draft = begin(p);
    struct name name = parser_expect_name(p);
    p->token++;
    rule_pattern(p);
    set_name(parser_finish(p, draft, SYNTAX_PATTERN_KEYWORD), name);
}

/* named: capture | NAME ('.' NAME)+ | NAME ('.' NAME)* '(' class_arguments ')' */
static void rule_named(struct parser *p) {
    struct draft draft = begin(p);
    if (!sees_name_before(p, TOKEN_DOT) && !sees_name_before(p, TOKEN_LEFT_PAREN)) {
        push(p, NULL);
        finish_capture(p, draft, SYNTAX_PATTERN_AS);
        return;
    }
    rule_name(p, SYNTAX_NAME);
    while (top(p)->height <= DEEPEST_EXPRESSION && take(p, TOKEN_DOT)) {
        struct name name = parser_expect_name(p);
        set_name(parser_finish(p, draft, SYNTAX_ATTRIBUTE), name);
    }
    bool is_class = take(p, TOKEN_LEFT_PAREN);
    if (is_class)
        rule_items(p, rule_class_argument, TOKEN_RIGHT_PAREN);
    parser_finish(p, draft, is_class ? SYNTAX_PATTERN_CLASS : SYNTAX_PATTERN_VALUE);
}

/* group: '(' pattern ')' | '(' [element ',' elements] ')' */
static void rule_group(struct parser *p) {
    struct draft draft = begin(p);
    p->token++;
    if (!sees(p, TOKEN_RIGHT_PAREN)) {
        rule_element(p);
        if (take(p, TOKEN_RIGHT_PAREN))
            return;
        parser_expect(p, TOKEN_COMMA);
    }
    rule_items(p, rule_element, TOKEN_RIGHT_PAREN);
    parser_finish(p, draft, SYNTAX_PATTERN_SEQUENCE);
}

/* closed: named | group | '[' elements ']' | '{' entries '}' | sum */
static void rule_closed(struct parser *p) {
    struct draft draft = begin(p);
    if (sees(p, TOKEN_NAME)) {
        rule_named(p);
    } else if (sees(p, TOKEN_LEFT_PAREN)) {
        rule_group(p);
    } else if (take(p, TOKEN_LEFT_BRACKET)) {
        rule_items(p, rule_element, TOKEN_RIGHT_BRACKET);
        parser_finish(p, draft, SYNTAX_PATTERN_SEQUENCE);
    } else if (take(p, TOKEN_LEFT_BRACE)) {
        rule_items(p, rule_entry, TOKEN_RIGHT_BRACE);
        parser_finish(p, draft, SYNTAX_PATTERN_MAPPING);
    } else {
        rule_sum(p);
        parser_finish(p, draft, SYNTAX_PATTERN_VALUE);
    }
}

/* pattern: closed ('|' closed)* ['as' capture] */
static void rule_pattern(struct parser *p) {
    if (!parser_enter(p))
        return;
    struct draft draft = begin(p);
    rule_closed(p);
    if (sees_operator(p, OPERATOR_BIT_OR)) {
        while (take_operator(p, OPERATOR_BIT_OR))
            rule_closed(p);
        parser_finish(p, draft, SYNTAX_PATTERN_OR);
    }
    if (take(p, TOKEN_AS))
        finish_capture(p, draft, SYNTAX_PATTERN_AS);
    parser_leave(p);
}

/* patterns: element (',' element)* [','] */
void rule_patterns(struct parser *p) {
    struct draft draft = begin(p);
    rule_element(p);
    if (!sees(p, TOKEN_COMMA))
        return;
    while (take(p, TOKEN_COMMA) && parser_sees_expression(p))
        rule_element(p);
    parser_finish(p, draft, SYNTAX_PATTERN_SEQUENCE);
}
