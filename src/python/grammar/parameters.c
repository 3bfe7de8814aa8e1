/* The parameters of functions and lambdas, and type parameters. */
#include "python/grammar/parser.h"

static enum parameter_kind take_stars(struct parser *p, enum parameter_kind without) {
    return take_operator(p, OPERATOR_MULTIPLY) ? PARAMETER_VAR_POSITIONAL
           : take_operator(p, OPERATOR_POWER)  ? PARAMETER_VAR_KEYWORD
                                               : without;
}

/* parameter: NAME [':' item] ['=' item] */
static struct syntax *rule_parameter(struct parser *p, enum syntax_kind kind, bool may_have_type) {
    struct draft draft = begin(p);
    struct name name = parser_expect_name(p);
    if (may_have_type)
        rule_after(p, TOKEN_COLON, rule_item);
    else
        push(p, NULL);
    rule_after(p, TOKEN_ASSIGN, rule_item);
    return set_name(parser_finish(p, draft, kind), name);
}

/* parameters: (('/' | '*' | ['*' | '**'] parameter) ',')* closer */
void rule_parameters(struct parser *p, enum token_kind closer) {
    struct draft draft = begin(p);
    enum parameter_kind plain = PARAMETER_POSITIONAL;
    bool may_have_slash = true;
    while (!sees(p, closer)) {
        if (may_have_slash && take_operator(p, OPERATOR_DIVIDE)) {
            may_have_slash = false;
            for (size_t i = draft.mark; i < p->stack.count; i++)
                p->stack.items[i]->parameter_kind = PARAMETER_POSITIONAL_ONLY;
        } else {
            enum parameter_kind kind = take_stars(p, plain);
            if (kind != plain) {
                plain = PARAMETER_KEYWORD_ONLY;
                may_have_slash = false;
            }
            if (kind != PARAMETER_VAR_POSITIONAL || !sees(p, TOKEN_COMMA))
                rule_parameter(p, SYNTAX_PARAMETER, closer != TOKEN_COLON)->parameter_kind =
                    (uint8_t)kind;
        }
        if (!take(p, TOKEN_COMMA))
            break;
    }
    parser_finish(p, draft, SYNTAX_ITEMS);
    parser_expect(p, closer);
}

/* type_parameter: ['*' | '**'] parameter */
static void rule_type_parameter(struct parser *p) {
    enum parameter_kind kind = take_stars(p, PARAMETER_POSITIONAL);
    rule_parameter(p, SYNTAX_TYPE_PARAMETER, true)->parameter_kind = (uint8_t)kind;
}

/* type_parameters: ['[' type_parameter (',' type_parameter)* [','] ']'] */
void rule_type_parameters(struct parser *p) {
    struct draft draft = begin(p);
    if (take(p, TOKEN_LEFT_BRACKET))
        rule_items(p, rule_type_parameter, TOKEN_RIGHT_BRACKET);
    parser_finish(p, draft, SYNTAX_ITEMS);
}
