/* Expressions, from tuples down to operators. */
#include "python/grammar/parser.h"

enum precedence {
    PRECEDENCE_NONE,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_NOT,
    PRECEDENCE_COMPARE,
    PRECEDENCE_BIT_OR,
    PRECEDENCE_BIT_XOR,
    PRECEDENCE_BIT_AND,
    PRECEDENCE_SHIFT,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_UNARY,
    PRECEDENCE_POWER,
};

/* Of a token that follows an operand. */
static enum precedence precedence_of(const struct token *token) {
    static const uint8_t of_keyword[TOKEN_KIND_COUNT] = {
        [TOKEN_OR] = PRECEDENCE_OR,       [TOKEN_AND] = PRECEDENCE_AND,
        [TOKEN_NOT] = PRECEDENCE_COMPARE, [TOKEN_IN] = PRECEDENCE_COMPARE,
        [TOKEN_IS] = PRECEDENCE_COMPARE,
    };
    static const uint8_t of_operator[] = {
        [OPERATOR_EQUAL] = PRECEDENCE_COMPARE,
        [OPERATOR_NOT_EQUAL] = PRECEDENCE_COMPARE,
        [OPERATOR_LESS] = PRECEDENCE_COMPARE,
        [OPERATOR_LESS_EQUAL] = PRECEDENCE_COMPARE,
        [OPERATOR_GREATER] = PRECEDENCE_COMPARE,
        [OPERATOR_GREATER_EQUAL] = PRECEDENCE_COMPARE,
        [OPERATOR_BIT_OR] = PRECEDENCE_BIT_OR,
        [OPERATOR_BIT_XOR] = PRECEDENCE_BIT_XOR,
        [OPERATOR_BIT_AND] = PRECEDENCE_BIT_AND,
        [OPERATOR_SHIFT_LEFT] = PRECEDENCE_SHIFT,
        [OPERATOR_SHIFT_RIGHT] = PRECEDENCE_SHIFT,
        [OPERATOR_ADD] = PRECEDENCE_SUM,
        [OPERATOR_SUBTRACT] = PRECEDENCE_SUM,
        [OPERATOR_MULTIPLY] = PRECEDENCE_PRODUCT,
        [OPERATOR_MATRIX_MULTIPLY] = PRECEDENCE_PRODUCT,
        [OPERATOR_DIVIDE] = PRECEDENCE_PRODUCT,
        [OPERATOR_FLOOR_DIVIDE] = PRECEDENCE_PRODUCT,
        [OPERATOR_MODULO] = PRECEDENCE_PRODUCT,
        [OPERATOR_POWER] = PRECEDENCE_POWER,
    };
    return token->kind == TOKEN_OPERATOR ? of_operator[token->op] : of_keyword[token->kind];
}

static enum syntax_operator take_joint(struct parser *p) {
    const struct token *token = p->token++;
    switch (token->kind) {
    case TOKEN_IS:
        return take(p, TOKEN_NOT) ? OPERATOR_IS_NOT : OPERATOR_IS;
    case TOKEN_IN:
        return OPERATOR_IN;
    case TOKEN_NOT:
        parser_expect(p, TOKEN_IN);
        return OPERATOR_NOT_IN;
    default:
        return token->op;
    }
}

static bool sees_sign(const struct parser *p) {
    return sees_operator(p, OPERATOR_ADD) || sees_operator(p, OPERATOR_SUBTRACT) ||
           sees_operator(p, OPERATOR_INVERT);
}

static void rule_operators(struct parser *p, enum precedence lowest);

/* operand: 'not' operators | ('+' | '-' | '~') operators | ['await'] primary */
static void rule_operand(struct parser *p, enum precedence lowest) {
    struct draft draft = begin(p);
    if (lowest <= PRECEDENCE_NOT && take(p, TOKEN_NOT)) {
        rule_operators(p, PRECEDENCE_NOT);
        parser_finish(p, draft, SYNTAX_NOT);
    } else if (sees_sign(p)) {
        uint8_t op = p->token++->op;
        rule_operators(p, PRECEDENCE_UNARY);
        parser_finish(p, draft, SYNTAX_UNARY)->op = op;
    } else if (take(p, TOKEN_AWAIT)) {
        rule_primary(p);
        parser_finish(p, draft, SYNTAX_AWAIT);
    } else {
        rule_primary(p);
    }
}

/* Whether a name or a number is at hand, and is a whole expression. Most are. */
static bool sees_lone_atom(const struct parser *p) {
    static const bool ends_expression[TOKEN_KIND_COUNT] = {
        [TOKEN_END] = true,         [TOKEN_COMMA] = true,       [TOKEN_COLON] = true,
        [TOKEN_ASSIGN] = true,      [TOKEN_RIGHT_PAREN] = true, [TOKEN_RIGHT_BRACKET] = true,
        [TOKEN_RIGHT_BRACE] = true,
    };
    return (sees(p, TOKEN_NAME) || sees(p, TOKEN_INTEGER)) && ends_expression[p->token[1].kind] &&
           p->open_expressions < DEEPEST_EXPRESSION;
}

/* operators: operand (operator operand)*, with those that bind at least as tightly as `lowest` */
static void rule_operators(struct parser *p, enum precedence lowest) {
    if (!parser_enter(p))
        return;
    struct draft draft = begin(p);
    rule_operand(p, lowest);
    for (enum precedence level; (level = precedence_of(p->token)) >= lowest;) {
        do {
            enum syntax_operator joint = take_joint(p);
            rule_operators(p, level == PRECEDENCE_POWER ? PRECEDENCE_UNARY : level + 1);
            top(p)->joint = (uint8_t)joint;
        } while (precedence_of(p->token) == level);
        parser_finish(p, draft,
                      level == PRECEDENCE_OR        ? SYNTAX_OR
                      : level == PRECEDENCE_AND     ? SYNTAX_AND
                      : level == PRECEDENCE_COMPARE ? SYNTAX_COMPARE
                                                    : SYNTAX_BINARY);
    }
    parser_leave(p);
}

void rule_disjunction(struct parser *p) {
    rule_operators(p, PRECEDENCE_OR);
}

void rule_sum(struct parser *p) {
    rule_operators(p, PRECEDENCE_SUM);
}

/* lambda: 'lambda' parameters ':' expression */
static void rule_lambda(struct parser *p) {
    if (!parser_enter(p))
        return;
    struct draft draft = begin(p);
    p->token++;
    rule_parameters(p, TOKEN_COLON);
    bool had_yielded = p->has_yielded;
    p->has_yielded = false;
    rule_expression(p);
    parser_finish(p, draft, SYNTAX_LAMBDA)->flags = p->has_yielded ? SYNTAX_IS_GENERATOR : 0;
    p->has_yielded = had_yielded;
    parser_leave(p);
}

/* expression: lambda | disjunction ['if' disjunction 'else' expression] */
void rule_expression(struct parser *p) {
    if (sees(p, TOKEN_LAMBDA)) {
        rule_lambda(p);
        return;
    }
    struct draft draft = begin(p);
    rule_disjunction(p);
    if (!take(p, TOKEN_IF) || !parser_enter(p))
        return;
    rule_disjunction(p);
    parser_expect(p, TOKEN_ELSE);
    rule_expression(p);
    parser_finish(p, draft, SYNTAX_CONDITIONAL);
    parser_leave(p);
}

/* named_expression: [NAME ':='] expression */
void rule_named_expression(struct parser *p) {
    if (!sees_name_before(p, TOKEN_WALRUS)) {
        rule_expression(p);
        return;
    }
    struct draft draft = begin(p);
    rule_name(p, SYNTAX_NAME);
    top(p)->flags = SYNTAX_IS_STORED;
    p->token++;
    rule_expression(p);
    parser_finish(p, draft, SYNTAX_WALRUS);
}

/* item: '*' expression | named_expression */
void rule_item(struct parser *p) {
    struct draft draft = begin(p);
    if (sees_lone_atom(p)) {
        rule_atom(p);
    } else if (take_operator(p, OPERATOR_MULTIPLY)) {
        rule_expression(p);
        parser_finish(p, draft, SYNTAX_STARRED);
    } else {
        rule_named_expression(p);
    }
}

bool parser_sees_expression(const struct parser *p) {
    switch (p->token->kind) {
    case TOKEN_LEFT_PAREN:
    case TOKEN_LEFT_BRACKET:
    case TOKEN_LEFT_BRACE:
    case TOKEN_ELLIPSIS:
    case TOKEN_AWAIT:
    case TOKEN_FALSE:
    case TOKEN_LAMBDA:
    case TOKEN_NONE:
    case TOKEN_NOT:
    case TOKEN_TRUE:
    case TOKEN_OPERATOR:
        return true;
    default:
        return p->token->kind >= TOKEN_NAME && p->token->kind <= TOKEN_TSTRING;
    }
}

/* Makes a tuple of the node on top and the items after it, if a comma follows. */
static void parser_continue_tuple(struct parser *p, struct draft draft, rule *item) {
    if (!sees(p, TOKEN_COMMA))
        return;
    while (take(p, TOKEN_COMMA) && parser_sees_expression(p))
        item(p);
    parser_finish(p, draft, SYNTAX_TUPLE);
}

/* expressions: item (',' item)* [','] */
void rule_expressions(struct parser *p) {
    struct draft draft = begin(p);
    rule_item(p);
    parser_continue_tuple(p, draft, rule_item);
}

/* value: 'yield' 'from' expression | 'yield' [expressions] | expressions */
void rule_value(struct parser *p) {
    struct draft draft = begin(p);
    if (!take(p, TOKEN_YIELD)) {
        rule_expressions(p);
        return;
    }
    p->has_yielded = true;
    bool is_from = take(p, TOKEN_FROM);
    if (is_from || parser_sees_expression(p))
        rule_expressions(p);
    else
        push(p, NULL);
    parser_finish(p, draft, is_from ? SYNTAX_YIELD_FROM : SYNTAX_YIELD);
}

void parser_mark_target(struct parser *p, struct syntax *target, enum syntax_flag flag) {
    if (p->failure)
        return;
    target->flags |= (uint8_t)flag;
    p->attribute_targets += target->kind == SYNTAX_ATTRIBUTE;
    switch (target->kind) {
    case SYNTAX_NAME:
    case SYNTAX_ATTRIBUTE:
    case SYNTAX_SUBSCRIPT:
        break;
    case SYNTAX_CHAIN:
        parser_mark_target(p, (struct syntax *)syntax_last(target), flag);
        break;
    case SYNTAX_STARRED:
    case SYNTAX_TUPLE:
    case SYNTAX_LIST:
        SYNTAX_EACH (item, target)
            parser_mark_target(p, (struct syntax *)item, flag);
        break;
    default:
        parser_fail(p, "it assigns to what cannot be a target");
    }
}

/* target: ['*'] primary */
void rule_target(struct parser *p) {
    struct draft draft = begin(p);
    bool is_starred = take_operator(p, OPERATOR_MULTIPLY);
    rule_operators(p, PRECEDENCE_POWER);
    if (is_starred)
        parser_finish(p, draft, SYNTAX_STARRED);
    parser_mark_target(p, top(p), SYNTAX_IS_STORED);
}

/* targets: target (',' target)* [','] */
void rule_targets(struct parser *p) {
    struct draft draft = begin(p);
    rule_target(p);
    parser_continue_tuple(p, draft, rule_target);
    top(p)->flags |= SYNTAX_IS_STORED;
}
