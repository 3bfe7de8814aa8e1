/* Blocks, and the statements that have one. Each rule here ends on the line after its last.
 * `indent` is that of the statement's first line. */
#include "python/grammar/recovery.h"

static void rule_block(struct parser *p, int outer_indent);

static void next_line(struct parser *p) {
    lexer_read_line(&p->lexer);
    p->token = p->lexer.tokens.items + 1;
}

/* Whether the line is a further clause of the statement at `indent`. */
static bool sees_clause(const struct parser *p, enum token_kind keyword, int indent) {
    return sees(p, keyword) && p->lexer.indent == indent;
}

/* simple_line: simple_statement (';' simple_statement)* [';'], each pushed */
static void rule_simple_line(struct parser *p) {
    do {
        struct draft draft = begin(p);
        rule_simple_statement(p);
        parser_recover(p, draft);
    } while (take(p, TOKEN_SEMICOLON) && !sees(p, TOKEN_END));
    next_line(p);
}

/* Takes a header's colon. False if the header is lost: then a LOST is all that is above `draft`. */
static bool end_header(struct parser *p, struct draft draft) {
    parser_expect(p, TOKEN_COLON);
    return !parser_recover(p, draft);
}

/* Starts the line after a header. Pushes a LOST, and is false, if a good header has no body. */
static bool start_body(struct parser *p, int indent) {
    bool is_header_lost =
        p->lost.count && p->lost.items[p->lost.count - 1].node->end == p->token[-1].end;
    next_line(p);
    if (is_header_lost || p->lexer.indent > indent)
        return true;
    parser_report_missing(p, "an indented block is missing");
    return false;
}

/* body: simple_line | END block */
static void rule_body(struct parser *p, int indent) {
    struct draft draft = begin(p);
    if (!sees(p, TOKEN_END)) {
        rule_simple_line(p);
        parser_finish(p, draft, SYNTAX_BLOCK);
    } else if (start_body(p, indent)) {
        rule_block(p, indent);
    } else {
        parser_finish(p, (struct draft){top(p)->start, top(p)->line, top(p)->column, draft.mark},
                      SYNTAX_BLOCK);
    }
}

/* last_clause: [keyword ':' body]. One that is broken is left to be a statement of its own. */
static void rule_last_clause(struct parser *p, enum token_kind keyword, int indent) {
    if (sees_clause(p, keyword, indent) && p->token[1].kind == TOKEN_COLON && !p->lexer.problem) {
        p->token += 2;
        rule_body(p, indent);
    } else {
        push(p, NULL);
    }
}

/* branch: (('if' | 'elif') named_expression | 'else') ':' body. True for an `else`. */
static bool rule_branch(struct parser *p, int indent) {
    struct draft draft = begin(p);
    bool is_else = p->token++->kind == TOKEN_ELSE;
    if (is_else)
        push(p, NULL);
    else
        rule_named_expression(p);
    end_header(p, draft);
    rule_body(p, indent);
    parser_finish(p, draft, SYNTAX_BRANCH);
    return is_else;
}

/* Adds the branches after the first, which is on top. */
static void finish_if(struct parser *p, struct draft draft, int indent) {
    while (sees_clause(p, TOKEN_ELIF, indent) || sees_clause(p, TOKEN_ELSE, indent))
        if (rule_branch(p, indent))
            break;
    parser_finish(p, draft, SYNTAX_IF);
}

/* The body under a lost header may or may not run, as under an `if`. */
static void finish_headless(struct parser *p, struct draft draft, int indent) {
    rule_body(p, indent);
    parser_finish(p, draft, SYNTAX_BRANCH);
    finish_if(p, draft, indent);
}

/* Ends a header and reads its body. If the header is lost, finishes the statement and is false. */
static bool continue_with_body(struct parser *p, struct draft draft, int indent) {
    if (!end_header(p, draft)) {
        finish_headless(p, draft, indent);
        return false;
    }
    rule_body(p, indent);
    return true;
}

/* loop: ('while' named_expression | 'for' targets 'in' expressions) ':' body ['else' ':' body] */
static void finish_loop(struct parser *p, struct draft draft, int indent, uint8_t flags) {
    bool is_for = p->token++->kind == TOKEN_FOR;
    if (is_for) {
        rule_targets(p);
        parser_expect(p, TOKEN_IN);
        rule_expressions(p);
    } else {
        rule_named_expression(p);
    }
    if (!continue_with_body(p, draft, indent))
        return;
    rule_last_clause(p, TOKEN_ELSE, indent);
    parser_finish(p, draft, is_for ? SYNTAX_FOR : SYNTAX_WHILE)->flags = flags;
}

/* with_item: expression ['as' target] */
static void rule_with_item(struct parser *p) {
    struct draft draft = begin(p);
    rule_expression(p);
    rule_after(p, TOKEN_AS, rule_target);
    parser_finish(p, draft, SYNTAX_WITH_ITEM);
}

/* Parentheses after `with` hold its items, unless they turn out to start an expression. */
static bool try_items_in_parentheses(struct parser *p) {
    const struct token *start = p->token;
    size_t mark = p->stack.count;
    if (!take(p, TOKEN_LEFT_PAREN))
        return false;
    rule_items(p, rule_with_item, TOKEN_RIGHT_PAREN);
    if (sees(p, TOKEN_COLON) && p->stack.count > mark)
        return true;
    p->token = start;
    p->stack.count = mark;
    p->failure = NULL;
    return false;
}

/* with: 'with' ('(' with_items [','] ')' | with_items) ':' body */
static void finish_with(struct parser *p, struct draft draft, int indent, uint8_t flags) {
    p->token++;
    if (!try_items_in_parentheses(p))
        do
            rule_with_item(p);
        while (take(p, TOKEN_COMMA));
    if (continue_with_body(p, draft, indent))
        parser_finish(p, draft, SYNTAX_WITH)->flags = flags;
}

/* handler: 'except' ['*'] [expressions ['as' NAME]] ':' body */
static void rule_handler(struct parser *p, int indent) {
    struct draft draft = begin(p);
    p->token++;
    bool is_group = take_operator(p, OPERATOR_MULTIPLY);
    if (sees(p, TOKEN_COLON))
        push(p, NULL);
    else
        rule_expressions(p);
    struct name name = take(p, TOKEN_AS) ? parser_expect_name(p) : (struct name){0};
    if (!end_header(p, draft))
        name = (struct name){0};
    rule_body(p, indent);
    set_name(parser_finish(p, draft, SYNTAX_HANDLER), name)->flags = is_group ? SYNTAX_IS_GROUP : 0;
}

/* try: 'try' ':' body handler* ['else' ':' body] ['finally' ':' body] */
static void finish_try(struct parser *p, struct draft draft, int indent) {
    p->token++;
    if (!continue_with_body(p, draft, indent))
        return;
    struct draft handlers = begin(p);
    while (sees_clause(p, TOKEN_EXCEPT, indent))
        rule_handler(p, indent);
    parser_finish(p, handlers, SYNTAX_ITEMS);
    rule_last_clause(p, TOKEN_ELSE, indent);
    rule_last_clause(p, TOKEN_FINALLY, indent);
    parser_finish(p, draft, SYNTAX_TRY);
}

/* case: 'case' patterns ['if' named_expression] ':' body */
static void rule_case(struct parser *p) {
    struct draft draft = begin(p);
    int indent = p->lexer.indent;
    if (parser_sees_word(p, STR("case")))
        p->token++;
    else
        parser_fail(p, "a `match` holds only cases");
    rule_patterns(p);
    rule_after(p, TOKEN_IF, rule_named_expression);
    if (!end_header(p, draft))
        push(p, NULL);
    rule_body(p, indent);
    parser_finish(p, draft, SYNTAX_CASE);
}

/* match: 'match' expressions ':' END case+ */
static void finish_match(struct parser *p, struct draft draft, int indent) {
    p->token++;
    rule_expressions(p);
    if (p->token + 1 != line_end(p))
        parser_expect(p, TOKEN_RIGHT_PAREN);
    if (!end_header(p, draft)) {
        finish_headless(p, draft, indent);
        return;
    }
    next_line(p);
    bool has_cases = p->lexer.indent > indent;
    while (p->lexer.indent > indent)
        rule_case(p);
    parser_finish(p, draft, SYNTAX_MATCH);
    if (!has_cases)
        parser_report_missing(p, "an indented block is missing");
}

/* Puts the LOST on top where a definition's result or arguments belong. */
static void fill_broken_header(struct parser *p, struct draft header, bool is_class) {
    struct syntax *lost = p->stack.items[--p->stack.count];
    parser_finish(p, begin(p), SYNTAX_ITEMS);
    if (!is_class)
        parser_finish(p, begin(p), SYNTAX_ITEMS);
    header.mark = (uint32_t)p->stack.count;
    push(p, lost);
    if (is_class)
        parser_finish(p, header, SYNTAX_ITEMS);
}

/* definition: ['async'] 'def' NAME type_parameters '(' parameters ['->' expression] ':' body
 *           | 'class' NAME type_parameters ['(' arguments ')'] ':' body
 * It takes the place of its decorators, which are on top. */
static void finish_definition(struct parser *p, int indent) {
    struct draft draft = begin(p);
    uint8_t flags = take(p, TOKEN_ASYNC) ? SYNTAX_IS_ASYNC : 0;
    bool is_class = p->token++->kind == TOKEN_CLASS;
    struct name name = parser_expect_name(p);
    rule_type_parameters(p);
    if (is_class) {
        struct draft arguments = begin(p);
        if (take(p, TOKEN_LEFT_PAREN))
            rule_items(p, rule_argument, TOKEN_RIGHT_PAREN);
        parser_finish(p, arguments, SYNTAX_ITEMS);
    } else {
        parser_expect(p, TOKEN_LEFT_PAREN);
        rule_parameters(p, TOKEN_RIGHT_PAREN);
        rule_after(p, TOKEN_ARROW, rule_expression);
    }
    if (!end_header(p, draft)) {
        fill_broken_header(p, draft, is_class);
        flags |= SYNTAX_IS_BROKEN;
    }
    bool had_yielded = p->has_yielded;
    size_t attribute_targets = p->attribute_targets;
    p->has_yielded = false;
    rule_body(p, indent);
    if (p->attribute_targets > attribute_targets && !is_class)
        flags |= SYNTAX_SETS_ATTRIBUTE;
    if (p->has_yielded && !is_class)
        flags |= SYNTAX_IS_GENERATOR;
    p->has_yielded = had_yielded;
    draft.mark--;
    set_name(parser_finish(p, draft, is_class ? SYNTAX_CLASS : SYNTAX_FUNCTION), name)->flags =
        flags;
}

static bool sees_definition(const struct parser *p) {
    return sees(p, TOKEN_DEF) || sees(p, TOKEN_CLASS) ||
           (sees(p, TOKEN_ASYNC) && p->token[1].kind == TOKEN_DEF);
}

/* decorated: ('@' named_expression END)* definition */
static void rule_decorated(struct parser *p, int indent) {
    struct draft decorators = begin(p);
    while (sees_operator(p, OPERATOR_MATRIX_MULTIPLY) && p->lexer.indent == indent) {
        struct draft draft = begin(p);
        p->token++;
        rule_named_expression(p);
        if (!sees(p, TOKEN_END))
            parser_expect(p, TOKEN_END);
        parser_recover(p, draft);
        next_line(p);
    }
    if (sees_definition(p) && p->lexer.indent == indent) {
        parser_finish(p, decorators, SYNTAX_ITEMS);
        finish_definition(p, indent);
        return;
    }
    /* They still use the names in them. */
    parser_finish(p, decorators, SYNTAX_TUPLE);
    parser_finish(p, decorators, SYNTAX_EXPRESSION);
    parser_report_missing(p, "a decorator has no definition under it");
}

/* Pushes the statements that start on this line. */
static void rule_statements(struct parser *p) {
    struct draft draft = begin(p);
    int indent = p->lexer.indent;
    if (sees_definition(p) || sees_operator(p, OPERATOR_MATRIX_MULTIPLY)) {
        rule_decorated(p, indent);
        return;
    }
    uint8_t flags = 0;
    if (sees(p, TOKEN_ASYNC) && (p->token[1].kind == TOKEN_FOR || p->token[1].kind == TOKEN_WITH)) {
        p->token++;
        flags = SYNTAX_IS_ASYNC;
    }
    bool ends_in_colon = line_end(p)[-1].kind == TOKEN_COLON;
    if (sees(p, TOKEN_IF)) {
        rule_branch(p, indent);
        finish_if(p, draft, indent);
    } else if (sees(p, TOKEN_FOR) || sees(p, TOKEN_WHILE)) {
        finish_loop(p, draft, indent, flags);
    } else if (sees(p, TOKEN_WITH)) {
        finish_with(p, draft, indent, flags);
    } else if (sees(p, TOKEN_TRY)) {
        finish_try(p, draft, indent);
    } else if (ends_in_colon && parser_sees_word(p, STR("match"))) {
        finish_match(p, draft, indent);
    } else if (ends_in_colon || sees(p, TOKEN_ELIF) || sees(p, TOKEN_ELSE) ||
               sees(p, TOKEN_EXCEPT) || sees(p, TOKEN_FINALLY)) {
        parser_fail(p, "a clause belongs to no statement");
        continue_with_body(p, draft, indent);
    } else {
        rule_simple_line(p);
    }
}

static void lose_line(struct parser *p, const char *reason) {
    struct draft draft = begin(p);
    parser_fail(p, reason);
    parser_recover(p, draft);
    next_line(p);
}

/* block: the statements that are indented further than `outer_indent` */
static void rule_block(struct parser *p, int outer_indent) {
    struct draft draft = begin(p);
    int indent = outer_indent < 0 ? 0 : p->lexer.indent;
    /* If it was the first line that was out of step, the others agree with the second. */
    int other_indent = indent;
    p->open_blocks++;
    while (p->lexer.indent > outer_indent) {
        if (p->lexer.indent != indent && p->lexer.indent != other_indent) {
            p->lexer.problem = "its indentation matches no block";
            if (p->lexer.indent < indent)
                other_indent = p->lexer.indent;
        }
        if (p->open_blocks > DEEPEST_BLOCK)
            lose_line(p, "blocks are nested too deeply");
        else
            rule_statements(p);
    }
    p->open_blocks--;
    parser_finish(p, draft, SYNTAX_BLOCK);
}

void rule_module(struct parser *p) {
    next_line(p);
    rule_block(p, -1);
}
