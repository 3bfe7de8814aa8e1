/* Parses Python 3, up to 3.15. Time and memory are linear in the text. Any thread may call these.
 * Results live in `arena`. */
#ifndef MCIDX_PYTHON_PARSE_H
#define MCIDX_PYTHON_PARSE_H

#include "base/vec.h"
#include "python/syntax.h"

/* A statement, or the header of one, that could not be read. */
struct lost_statement {
    const struct syntax *node; /* the SYNTAX_LOST, which has the lines and the identifiers */
    const char *reason;        /* such as "'(' is never closed" */
};

struct lost_statements {
    VEC_OF(struct lost_statement);
};

/* A comment `# type: ...`, other than `# type: ignore`. */
struct type_comment {
    uint32_t line, column; /* of `text` */
    struct str text;       /* what follows "type:" and its spaces */
};

struct type_comments {
    VEC_OF(struct type_comment);
};

struct syntax_tree {
    struct str text;
    const struct syntax *module; /* a SYNTAX_BLOCK */
    struct lost_statements lost;
    struct type_comments type_comments; /* both in the order of the text */
};

/* `text` is as text.h gives it, and must outlive the tree. It never fails: a statement that is
 * wrong, or nested too deeply, is listed as lost, and the rest is kept. */
struct syntax_tree parse_module(struct arena *arena, struct str text);

/* The expression in a quoted annotation, a SYNTAX_STRING of `tree`, with the places that its
 * nodes have in the file. NULL if it holds no expression. */
const struct syntax *parse_quoted(struct arena *arena, const struct syntax_tree *tree,
                                  const struct syntax *string);

/* The same for one of the tree's type comments: an expression or a SYNTAX_SIGNATURE. */
const struct syntax *parse_type_comment(struct arena *arena, const struct syntax_tree *tree,
                                        const struct type_comment *comment);

/* An expression by itself, in any UTF-8 text, which is copied. NULL if it is not one. */
const struct syntax *parse_expression(struct arena *arena, struct str text);

#endif
