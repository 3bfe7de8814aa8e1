/* Atoms, displays and comprehensions, with the attributes, calls and subscripts after them. */
#include "python/grammar/parser.h"

#include "python/names.h"

enum { LONGEST_PIECE = 100 };

static bool sees_clause(const struct parser *p) {
    return sees(p, TOKEN_FOR) || sees(p, TOKEN_ASYNC);
}

/* clauses: (['async'] 'for' targets 'in' disjunction ('if' disjunction)*)+, each pushed */
static void rule_clauses(struct parser *p) {
    while (sees_clause(p)) {
        struct draft draft = begin(p);
        bool is_async = take(p, TOKEN_ASYNC);
        parser_expect(p, TOKEN_FOR);
        rule_targets(p);
        parser_expect(p, TOKEN_IN);
        do
            rule_disjunction(p);
        while (take(p, TOKEN_IF));
        parser_finish(p, draft, SYNTAX_CLAUSE)->flags = is_async ? SYNTAX_IS_ASYNC : 0;
    }
}

/* After a display's first item, pushes its clauses or its other items. True for clauses. */
static bool continue_display(struct parser *p, rule *item, enum token_kind closer) {
    if (take(p, TOKEN_COMMA)) {
        rule_items(p, item, closer);
        return false;
    }
    bool has_clauses = sees_clause(p);
    rule_clauses(p);
    parser_expect(p, closer);
    return has_clauses;
}

/* parentheses: '(' [yield | item | item clauses | item ',' items] ')' */
static void rule_parentheses(struct parser *p) {
    struct draft draft = begin(p);
    p->token++;
    if (take(p, TOKEN_RIGHT_PAREN)) {
        parser_finish(p, draft, SYNTAX_TUPLE);
    } else if (sees(p, TOKEN_YIELD)) {
        rule_value(p);
        parser_expect(p, TOKEN_RIGHT_PAREN);
    } else {
        rule_item(p);
        if (!take(p, TOKEN_RIGHT_PAREN)) {
            bool has_clauses = continue_display(p, rule_item, TOKEN_RIGHT_PAREN);
            parser_finish(p, draft, has_clauses ? SYNTAX_GENERATOR : SYNTAX_TUPLE);
        }
    }
    top(p)->flags |= SYNTAX_IS_PARENTHESIZED;
}

/* list: '[' [item clauses | items] ']' */
static void rule_list(struct parser *p) {
    struct draft draft = begin(p);
    p->token++;
    bool has_clauses = false;
    if (!take(p, TOKEN_RIGHT_BRACKET)) {
        rule_item(p);
        has_clauses = continue_display(p, rule_item, TOKEN_RIGHT_BRACKET);
    }
    parser_finish(p, draft, has_clauses ? SYNTAX_LIST_COMPREHENSION : SYNTAX_LIST);
}

/* unpacking_item: '**' expression | item */
static void rule_unpacking_item(struct parser *p) {
    struct draft draft = begin(p);
    if (take_operator(p, OPERATOR_POWER)) {
        rule_expression(p);
        parser_finish(p, draft, SYNTAX_DOUBLE_STARRED);
    } else {
        rule_item(p);
    }
}

/* Pushes an item of a set or of a dictionary. True for the second. */
static bool rule_item_or_entry(struct parser *p) {
    struct draft draft = begin(p);
    rule_unpacking_item(p);
    if (top(p)->kind == SYNTAX_DOUBLE_STARRED)
        return true;
    if (!take(p, TOKEN_COLON))
        return false;
    rule_expression(p);
    parser_finish(p, draft, SYNTAX_PAIR);
    return true;
}

/* entry: '**' expression | expression ':' expression */
static void rule_entry(struct parser *p) {
    if (!rule_item_or_entry(p))
        parser_fail(p, "an item of a dictionary has no value");
}

/* braces: '{' [entry clauses | entries | item clauses | items] '}' */
static void rule_braces(struct parser *p) {
    struct draft draft = begin(p);
    p->token++;
    if (take(p, TOKEN_RIGHT_BRACE)) {
        parser_finish(p, draft, SYNTAX_DICT);
    } else if (rule_item_or_entry(p)) {

        bool has_clauses = continue_display(p, rule_entry, TOKEN_RIGHT_BRACE);
        parser_finish(p, draft, has_clauses ? SYNTAX_DICT_COMPREHENSION : SYNTAX_DICT);
    } else {
        bool has_clauses = continue_display(p, rule_item, TOKEN_RIGHT_BRACE);
        parser_finish(p, draft, has_clauses ? SYNTAX_SET_COMPREHENSION : SYNTAX_SET);
    }
}

/* fields: ('{' value ['='] [':' fields] '}')*, each pushed. The lexer bounds the recursion. */
static void rule_fields(struct parser *p) {
    while (sees(p, TOKEN_LEFT_BRACE)) {
        struct draft draft = begin(p);
        p->token++;
        rule_value(p);
        take(p, TOKEN_ASSIGN);
        if (take(p, TOKEN_COLON))
            rule_fields(p);
        parser_expect(p, TOKEN_RIGHT_BRACE);
        parser_finish(p, draft, SYNTAX_FIELD);
    }
}

static void set_spelling(const struct parser *p, struct syntax *node) {
    node->spelling = (struct str){p->lexer.text + node->start, node->end - node->start};
}

/* strings: (STRING | BYTES | (FSTRING | TSTRING) fields CLOSING_QUOTES)+ */
static void rule_strings(struct parser *p) {
    struct draft draft = begin(p);
    enum syntax_kind kind = sees(p, TOKEN_BYTES) ? SYNTAX_BYTES : SYNTAX_STRING;
    while (p->token->kind >= TOKEN_STRING && p->token->kind <= TOKEN_TSTRING) {
        if (take(p, TOKEN_STRING) || take(p, TOKEN_BYTES))
            continue;
        kind = p->token++->kind == TOKEN_FSTRING ? SYNTAX_FSTRING : SYNTAX_TSTRING;
        rule_fields(p);
        parser_expect(p, TOKEN_CLOSING_QUOTES);
    }
    struct syntax *node = parser_finish(p, draft, kind);
    if (kind == SYNTAX_STRING || kind == SYNTAX_BYTES)
        set_spelling(p, node);
}

void rule_atom(struct parser *p) {
    static const uint8_t constants[TOKEN_KIND_COUNT] = {
        [TOKEN_INTEGER] = SYNTAX_INTEGER,     [TOKEN_FLOAT] = SYNTAX_FLOAT,
        [TOKEN_IMAGINARY] = SYNTAX_IMAGINARY, [TOKEN_TRUE] = SYNTAX_TRUE,
        [TOKEN_FALSE] = SYNTAX_FALSE,         [TOKEN_NONE] = SYNTAX_NONE,
        [TOKEN_ELLIPSIS] = SYNTAX_ELLIPSIS,
    };
    enum token_kind kind = p->token->kind;
    if (kind == TOKEN_NAME)
        rule_name(p, SYNTAX_NAME);
    else if (kind >= TOKEN_STRING && kind <= TOKEN_TSTRING)
        rule_strings(p);
    else if (kind >= TOKEN_INTEGER && kind <= TOKEN_IMAGINARY)
        set_spelling(p, parser_finish_token(p, constants[kind]));
    else if (constants[kind])
        parser_finish_token(p, constants[kind]);
    else if (kind == TOKEN_LEFT_PAREN)
        rule_parentheses(p);
    else if (kind == TOKEN_LEFT_BRACKET)
        rule_list(p);
    else if (kind == TOKEN_LEFT_BRACE)
        rule_braces(p);
    else
        parser_fail_rule(p);
}

/* argument: NAME '=' expression | unpacking_item */
void rule_argument(struct parser *p) {
    if (!sees_name_before(p, TOKEN_ASSIGN)) {
        rule_unpacking_item(p);
        return;
    }
    struct draft draft = begin(p);
    struct name name = parser_expect_name(p);
    p->token++;
    rule_expression(p);
    set_name(parser_finish(p, draft, SYNTAX_KEYWORD), name);
}

/* arguments: '(' [argument clauses | argument (',' argument)* [',']] ')', each pushed */
static void rule_arguments(struct parser *p) {
    struct draft generator = begin(p);
    p->token++;
    if (take(p, TOKEN_RIGHT_PAREN))
        return;
    rule_argument(p);
    if (sees_clause(p) && (top(p)->kind == SYNTAX_KEYWORD || top(p)->kind == SYNTAX_DOUBLE_STARRED))
        parser_fail(p, "a generator needs parentheses");
    if (continue_display(p, rule_argument, TOKEN_RIGHT_PAREN))
        parser_finish(p, generator, SYNTAX_GENERATOR);
}

static void rule_slice_bound(struct parser *p) {
    if (parser_sees_expression(p))
        rule_item(p);
    else
        push(p, NULL);
}

/* slice: item | [item] ':' [item] [':' [item]] */
static void rule_slice(struct parser *p) {
    struct draft draft = begin(p);
    if (sees(p, TOKEN_COLON))
        push(p, NULL);
    else
        rule_item(p);
    if (!take(p, TOKEN_COLON))
        return;
    rule_slice_bound(p);
    rule_after(p, TOKEN_COLON, rule_slice_bound);
    parser_finish(p, draft, SYNTAX_SLICE);
}

/* index: slice (',' slice)* [','] */
static void rule_index(struct parser *p) {
    struct draft draft = begin(p);
    rule_slice(p);
    if (!sees(p, TOKEN_COMMA) && top(p)->kind != SYNTAX_STARRED)
        return;
    while (take(p, TOKEN_COMMA) && !sees(p, TOKEN_RIGHT_BRACKET))
        rule_slice(p);
    parser_finish(p, draft, SYNTAX_TUPLE);
}

static bool sees_trailer(const struct parser *p) {
    return sees(p, TOKEN_DOT) || sees(p, TOKEN_LEFT_PAREN) || sees(p, TOKEN_LEFT_BRACKET);
}

/* trailer: '.' NAME | arguments | '[' index ']', applied to the node on top */
static void continue_primary(struct parser *p, struct draft draft) {
    if (take(p, TOKEN_DOT)) {
        struct name name = parser_expect_name(p);
        struct syntax *attribute = set_name(parser_finish(p, draft, SYNTAX_ATTRIBUTE), name);
        attribute->content |= name_fills_container(name.text) ? SYNTAX_HOLDS_EFFECT : 0;
    } else if (take(p, TOKEN_LEFT_BRACKET)) {
        rule_index(p);
        parser_expect(p, TOKEN_RIGHT_BRACKET);
        parser_finish(p, draft, SYNTAX_SUBSCRIPT);
    } else {
        rule_arguments(p);
        parser_finish(p, draft, SYNTAX_CALL);
    }
}

/* primary: atom trailer* */
void rule_primary(struct parser *p) {
    struct draft whole = begin(p);
    struct draft piece = whole;
    rule_atom(p);
    for (size_t links = 0; sees_trailer(p); links++) {
        /* A cut comes before a dot if it can, to keep a method with its call. */
        if (links >= LONGEST_PIECE && (sees(p, TOKEN_DOT) || links > LONGEST_PIECE)) {
            piece.mark++;
            parser_finish(p, piece, SYNTAX_PREVIOUS);
            links = 0;
        }
        continue_primary(p, piece);
    }
    if (piece.mark != whole.mark)
        parser_finish(p, whole, SYNTAX_CHAIN);
}
