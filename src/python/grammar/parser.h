/* What the grammar's rules share. Private to python/.
 *
 * A rule pushes exactly one node on a stack, unless it says otherwise, and parser_finish() makes
 * those above a mark the children of a new one. The first failure sticks and moves to the end of
 * the logical line, where every loop stops. So rules read straight down, and a statement checks
 * once.
 */
#ifndef MCIDX_PYTHON_GRAMMAR_PARSER_H
#define MCIDX_PYTHON_GRAMMAR_PARSER_H

#include "python/tokens/lexer.h"

/* A block adds at most four levels to the tree. */
enum { DEEPEST_BLOCK = 100, DEEPEST_EXPRESSION = 550 };
_Static_assert(4 * DEEPEST_BLOCK + DEEPEST_EXPRESSION + 50 <= SYNTAX_DEEPEST,
               "statements add some");

struct parser {
    struct arena *arena;
    struct lexer lexer;
    struct arena scratch;      /* for the stack */
    const struct token *token; /* the next one */
    const char *failure;
    VEC(struct syntax *) stack;
    struct lost_statements lost;
    int open_expressions, open_blocks;
    size_t attribute_targets; /* so far */
    bool has_yielded;
};

/* A node that has been started. */
struct draft {
    uint32_t start, line, column;
    uint32_t mark; /* where its children start on the stack */
};

static inline bool sees(const struct parser *p, enum token_kind kind) {
    return p->token->kind == kind;
}

static inline bool sees_operator(const struct parser *p, enum syntax_operator op) {
    return p->token->kind == TOKEN_OPERATOR && p->token->op == op;
}

/* Whether the next token is a name, and the one after it is of `kind`. */
static inline bool sees_name_before(const struct parser *p, enum token_kind kind) {
    return sees(p, TOKEN_NAME) && p->token[1].kind == kind;
}

static inline bool take(struct parser *p, enum token_kind kind) {
    bool is_there = sees(p, kind);
    p->token += is_there;
    return is_there;
}

static inline bool take_operator(struct parser *p, enum syntax_operator op) {
    bool is_there = sees_operator(p, op);
    p->token += is_there;
    return is_there;
}

static inline void push(struct parser *p, struct syntax *node) {
    VEC_PUSH(&p->scratch, p->stack, node);
}

static inline struct syntax *top(const struct parser *p) {
    return p->stack.items[p->stack.count - 1];
}

static inline struct draft begin(const struct parser *p) {
    return (struct draft){p->token->start, p->token->line, p->token->column,
                          (uint32_t)p->stack.count};
}

/* Pushes a node that ends with the last token taken. */
struct syntax *parser_finish(struct parser *p, struct draft draft, enum syntax_kind kind);

/* Pushes a node for the next token, and takes it. */
struct syntax *parser_finish_token(struct parser *p, enum syntax_kind kind);

static inline const struct token *line_end(const struct parser *p) {
    return &p->lexer.tokens.items[p->lexer.tokens.count - 1];
}

void parser_fail(struct parser *p, const char *reason);

/* Fails at the next token, and pushes a stand-in for the node that was wanted. */
void parser_fail_rule(struct parser *p);

/* Takes a token of `kind`, or fails. */
void parser_expect(struct parser *p, enum token_kind kind);

void parser_fail_too_deep(struct parser *p);

/* A rule that may come back to itself starts and ends with these. If the first is false, it has
 * failed the rule. */
static inline bool parser_enter(struct parser *p) {
    if (p->open_expressions == DEEPEST_EXPRESSION) {
        parser_fail_too_deep(p);
        parser_fail_rule(p);
        return false;
    }
    p->open_expressions++;
    return true;
}

/* Trees also grow at their left, without recursion. */
static inline void parser_leave(struct parser *p) {
    p->open_expressions--;
    if (top(p)->height > DEEPEST_EXPRESSION)
        parser_fail_too_deep(p);
}

/* Whether the next token is the name `word`: a soft keyword, or "_". */
bool parser_sees_word(const struct parser *p, struct str word);

struct name {
    struct str text;
    uint32_t line, column;
};

/* Takes a name, or fails and gives "". */
struct name parser_expect_name(struct parser *p);

static inline struct syntax *set_name(struct syntax *node, struct name name) {
    node->name = name.text;
    node->content |= str_starts_with(name.text, STR("__")) ? SYNTAX_BEYOND_FORMULA : 0;
    node->name_line = name.line;
    node->name_column = name.column;
    return node;
}

/* Pushes a node of `kind` that is only a name. */
void rule_name(struct parser *p, enum syntax_kind kind);

typedef void rule(struct parser *p);

/* Pushes what `item` gives after a token of `kind`, or NULL if there is no such token. */
void rule_after(struct parser *p, enum token_kind kind, rule *item);

/* Pushes each of `item, item, ...`, which may be none or end in a comma, and takes `closer`. */
void rule_items(struct parser *p, rule *item, enum token_kind closer);

/* expression.c */
bool parser_sees_expression(const struct parser *p);
void rule_expression(struct parser *p);
void rule_named_expression(struct parser *p); /* or name := value */
void rule_item(struct parser *p);             /* or that, or *value */
void rule_expressions(struct parser *p);      /* items, as a tuple if there is a comma */
void rule_value(struct parser *p);            /* those, or a yield */
void rule_disjunction(struct parser *p);
void rule_sum(struct parser *p);
void rule_target(struct parser *p);
void rule_targets(struct parser *p);

/* Flags a target and those inside it, or fails if it cannot be one. */
void parser_mark_target(struct parser *p, struct syntax *target, enum syntax_flag flag);

/* primary.c */
void rule_atom(struct parser *p);
void rule_primary(struct parser *p);
void rule_argument(struct parser *p);

/* parameters.c */
void rule_parameters(struct parser *p, enum token_kind closer);
void rule_type_parameters(struct parser *p);

/* pattern.c */
void rule_patterns(struct parser *p);

/* simple.c */
void rule_simple_statement(struct parser *p);

/* compound.c */
void rule_module(struct parser *p);

#endif
