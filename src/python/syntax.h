/* The syntax tree of Python source. Every node is a `struct syntax`; its kind says what its
 * children are. A tree lives in an arena, borrows the text that it came from, and never changes.
 *
 * Below, "x..." is any number of children, "x?" is a child that may be NULL, and "[x...]" is a
 * SYNTAX_ITEMS, which may be empty and is never NULL. "Named" kinds set `name` and its place. */
#ifndef MCIDX_PYTHON_SYNTAX_H
#define MCIDX_PYTHON_SYNTAX_H

#include "base/arena.h"
#include "base/vec.h"
#include "python/parameter.h"

#include <stdint.h>

/* No path from a root to a leaf has more nodes, so a walker may recurse. */
enum { SYNTAX_DEEPEST = 1000 };

enum syntax_kind {
    /* Parts. */
    SYNTAX_ITEMS,          /* item... */
    SYNTAX_BLOCK,          /* statement...; also the module. Under a lost header it may be empty */
    SYNTAX_WORD,           /* named; an identifier that is no expression */
    SYNTAX_DOTTED,         /* WORD...; `name` is all of a.b.c, and "" in `from . import x` */
    SYNTAX_ALIAS,          /* DOTTED, WORD? after `as` */
    SYNTAX_PARAMETER,      /* named; annotation?, default?; see syntax_parameter_kind() */
    SYNTAX_TYPE_PARAMETER, /* named; bound?, default?; *Ts and **P have the kinds of *a and **k */
    SYNTAX_KEYWORD,        /* named; value. The argument name=value */
    SYNTAX_BRANCH,         /* test?, BLOCK. An `else` has no test */
    SYNTAX_HANDLER,        /* named if it has `as`; type?, BLOCK */
    SYNTAX_WITH_ITEM,      /* value, target? */
    SYNTAX_CASE,           /* pattern, guard?, BLOCK */
    SYNTAX_PAIR,           /* key, value; in a dictionary or a mapping pattern */
    SYNTAX_CLAUSE,         /* target, iterable, condition...; a comprehension's `for` */
    SYNTAX_FIELD,          /* value, FIELD... of its format; the {...} of an f- or t-string */
    SYNTAX_SIGNATURE,      /* [type...], result; the comment `# type: (int) -> str` */

    /* WORD...: the identifiers in what could not be read. It stands for a statement, a decorator,
     * or the header of a body that was kept: then it is a FUNCTION's result, a CLASS's only
     * argument, a HANDLER's type or a CASE's pattern, and for any other header the test of an IF's
     * BRANCH. */
    SYNTAX_LOST,

    /* Statements. A FUNCTION or CLASS starts at `def`, `async` or `class`, after its decorators. */
    SYNTAX_FUNCTION,    /* named; [decorator...], [TYPE_PARAMETER...], [PARAMETER...], result?,
                           BLOCK */
    SYNTAX_CLASS,       /* named; [decorator...], [TYPE_PARAMETER...], [argument...], BLOCK */
    SYNTAX_TYPE_ALIAS,  /* named; [TYPE_PARAMETER...], value */
    SYNTAX_IMPORT,      /* ALIAS... */
    SYNTAX_IMPORT_FROM, /* DOTTED, ALIAS...; no ALIAS means `*`; `level` counts the dots */
    SYNTAX_EXPRESSION,  /* value */
    SYNTAX_ASSIGN,      /* target..., value */
    SYNTAX_ANNOTATED,   /* target, annotation, value? */
    SYNTAX_AUGMENTED,   /* target, value; `op` is OPERATOR_ADD for += */
    SYNTAX_IF,          /* BRANCH...: the `if`, each `elif`, the `else` */
    SYNTAX_WHILE,       /* test, BLOCK, BLOCK? after `else` */
    SYNTAX_FOR,         /* target, iterable, BLOCK, BLOCK? after `else` */
    SYNTAX_WITH,        /* WITH_ITEM..., BLOCK */
    SYNTAX_TRY,         /* BLOCK, [HANDLER...], BLOCK? after `else`, BLOCK? after `finally` */
    SYNTAX_MATCH,       /* subject, CASE... */
    SYNTAX_RETURN,      /* value? */
    SYNTAX_RAISE,       /* exception?, cause? */
    SYNTAX_ASSERT,      /* test, message? */
    SYNTAX_DELETE,      /* target... */
    SYNTAX_GLOBAL,      /* WORD... */
    SYNTAX_NONLOCAL,    /* WORD... */
    SYNTAX_PASS,
    SYNTAX_BREAK,
    SYNTAX_CONTINUE,

    /* Expressions. An argument is an expression, a STARRED, a DOUBLE_STARRED or a KEYWORD. */
    SYNTAX_NAME,               /* named */
    SYNTAX_ATTRIBUTE,          /* named; value */
    SYNTAX_CALL,               /* callee, argument... */
    SYNTAX_SUBSCRIPT,          /* value, index; several indices are a TUPLE */
    SYNTAX_SLICE,              /* lower?, upper?, step? */
    SYNTAX_STARRED,            /* value */
    SYNTAX_DOUBLE_STARRED,     /* value */
    SYNTAX_TUPLE,              /* item... */
    SYNTAX_LIST,               /* item... */
    SYNTAX_SET,                /* item... */
    SYNTAX_DICT,               /* (PAIR or DOUBLE_STARRED)... */
    SYNTAX_GENERATOR,          /* item, CLAUSE... */
    SYNTAX_LIST_COMPREHENSION, /* item, CLAUSE... */
    SYNTAX_SET_COMPREHENSION,  /* item, CLAUSE... */
    SYNTAX_DICT_COMPREHENSION, /* PAIR or DOUBLE_STARRED, CLAUSE... */
    SYNTAX_LAMBDA,             /* [PARAMETER...], value */
    SYNTAX_CONDITIONAL,        /* value, test, value otherwise */
    SYNTAX_WALRUS,             /* NAME, value */
    SYNTAX_OR,                 /* operand, operand... */
    SYNTAX_AND,                /* operand, operand... */
    SYNTAX_NOT,                /* operand */
    SYNTAX_COMPARE,            /* operand, operand...; each but the first has a `joint` */
    SYNTAX_BINARY,     /* the same, for operators of one precedence; applied left to right */
    SYNTAX_UNARY,      /* operand; `op` is OPERATOR_ADD, _SUBTRACT or _INVERT */
    SYNTAX_AWAIT,      /* value */
    SYNTAX_YIELD,      /* value? */
    SYNTAX_YIELD_FROM, /* value */
    SYNTAX_STRING,     /* with its neighbours in "a" "b"; literal.h gives the values */
    SYNTAX_BYTES,
    SYNTAX_FSTRING, /* FIELD... */
    SYNTAX_TSTRING, /* FIELD... */
    SYNTAX_INTEGER,
    SYNTAX_FLOAT,
    SYNTAX_IMAGINARY,
    SYNTAX_TRUE,
    SYNTAX_FALSE,
    SYNTAX_NONE,
    SYNTAX_ELLIPSIS,
    /* A run of over a hundred attributes, calls and subscripts is cut up, to keep the tree low. */
    SYNTAX_CHAIN,    /* piece, piece...; its value is that of the last */
    SYNTAX_PREVIOUS, /* what a piece starts from: the value of the piece before it */

    /* Patterns. */
    SYNTAX_PATTERN_VALUE,    /* expression: a literal or a dotted name */
    SYNTAX_PATTERN_AS,       /* named, but for `_`; pattern? before `as` */
    SYNTAX_PATTERN_STAR,     /* named, but for `*_`; also the **rest of a mapping */
    SYNTAX_PATTERN_OR,       /* pattern, pattern... */
    SYNTAX_PATTERN_SEQUENCE, /* pattern... */
    SYNTAX_PATTERN_MAPPING,  /* (PAIR of an expression and a pattern, or PATTERN_STAR)... */
    SYNTAX_PATTERN_CLASS,    /* expression, (pattern or PATTERN_KEYWORD)... */
    SYNTAX_PATTERN_KEYWORD,  /* named; pattern */
};

/* Where the children of the kinds that have several sorts of them are. */
enum {
    FUNCTION_DECORATORS,
    FUNCTION_TYPE_PARAMETERS,
    FUNCTION_PARAMETERS,
    FUNCTION_RESULT,
    FUNCTION_BODY
};
enum { CLASS_DECORATORS, CLASS_TYPE_PARAMETERS, CLASS_ARGUMENTS, CLASS_BODY };
enum { PARAMETER_ANNOTATION, PARAMETER_DEFAULT };
enum { ANNOTATED_TARGET, ANNOTATED_TYPE, ANNOTATED_VALUE };
enum { BRANCH_TEST, BRANCH_BODY };
enum { WHILE_TEST, WHILE_BODY, WHILE_ELSE };
enum { FOR_TARGET, FOR_ITERABLE, FOR_BODY, FOR_ELSE };
enum { TRY_BODY, TRY_HANDLERS, TRY_ELSE, TRY_FINALLY };
enum { CASE_PATTERN, CASE_GUARD, CASE_BODY };
enum { CONDITIONAL_THEN, CONDITIONAL_TEST, CONDITIONAL_ELSE };

enum syntax_operator {
    OPERATOR_NONE,
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_MATRIX_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_FLOOR_DIVIDE,
    OPERATOR_MODULO,
    OPERATOR_POWER,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_BIT_OR,
    OPERATOR_BIT_XOR,
    OPERATOR_BIT_AND,
    OPERATOR_INVERT,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_IS,
    OPERATOR_IS_NOT,
    OPERATOR_IN,
    OPERATOR_NOT_IN,
};

enum syntax_flag {
    SYNTAX_IS_STORED = 1 << 0,        /* a target, and each target inside it */
    SYNTAX_IS_DELETED = 1 << 1,       /* the same, after `del` */
    SYNTAX_IS_ASYNC = 1 << 2,         /* FUNCTION, FOR, WITH, CLAUSE */
    SYNTAX_IS_GROUP = 1 << 3,         /* a HANDLER that is `except*` */
    SYNTAX_IS_LAZY = 1 << 3,          /* an IMPORT or IMPORT_FROM after `lazy` */
    SYNTAX_IS_PARENTHESIZED = 1 << 4, /* only a TUPLE's or GENERATOR's place includes them */
    SYNTAX_IS_AFTER_DOT = 1 << 5,     /* a WORD of a LOST */
    SYNTAX_SETS_ATTRIBUTE = 1 << 5,   /* a FUNCTION with an ATTRIBUTE among the targets in it */
    SYNTAX_IS_BROKEN = 1 << 6,        /* a FUNCTION or CLASS whose header is lost: it has no
                                            parameters, and its name may be "" */
    SYNTAX_IS_GENERATOR = 1 << 7,     /* a FUNCTION or LAMBDA that yields */
};

/* What a node is, or has anywhere below it, so that a search can pass over most of a tree. */
enum syntax_content {
    SYNTAX_HOLDS_IMPORT = 1 << 0,
    SYNTAX_HOLDS_WALRUS = 1 << 1,
    SYNTAX_HOLDS_EFFECT = 1 << 2,   /* a walrus, a yield, or a method that may fill a container */
    SYNTAX_BEYOND_FORMULA = 1 << 3, /* more than operators on numbers and ordinary names */
};

/* Lines count from 1. Columns count UTF-8 bytes from 0. The places are those of CPython's `ast`. */
struct syntax {
    uint8_t kind;  /* enum syntax_kind */
    uint8_t flags; /* enum syntax_flag */
    uint8_t joint; /* the enum syntax_operator between this operand and the one before it */
    union {
        uint8_t op; /* enum syntax_operator */
        uint8_t level;
        uint8_t parameter_kind;
    };
    uint8_t content; /* enum syntax_content */
    uint16_t height; /* nodes on the longest path down from here */
    uint32_t line, column, end_line;
    uint32_t start, end; /* offsets into the text */
    uint32_t name_line, name_column;
    uint32_t count;
    union {
        struct str name;     /* in NFKC, and not NUL-terminated; "no value" if there is none */
        struct str spelling; /* of a number, STRING or BYTES, with its quotes */
    };
    const struct syntax *child[];
};

/* Loops with `item` as each child from number `first` on, leaving out those that are NULL. */
#define SYNTAX_EACH_FROM(item, node, first)                                                        \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration */                                \
    for (const struct syntax *item, *const *item##_at = (node)->child + (first);                   \
         (item = syntax_next(node, &item##_at));) /* NOLINT(bugprone-macro-parentheses) */
#define SYNTAX_EACH(item, node) SYNTAX_EACH_FROM (item, node, 0)

static inline const struct syntax *syntax_next(const struct syntax *node,
                                               const struct syntax *const **at) {
    while (*at < node->child + node->count) {
        const struct syntax *child = *(*at)++;
        if (child)
            return child;
    }
    return NULL;
}

/* False for NULL. */
static inline bool syntax_is(const struct syntax *node, enum syntax_kind kind) {
    return node && node->kind == kind;
}

/* Whether `node`, which may be NULL, is the NAME `name`. */
static inline bool syntax_is_name(const struct syntax *node, struct str name) {
    return syntax_is(node, SYNTAX_NAME) && str_equal(node->name, name);
}

/* The same for an ATTRIBUTE. */
static inline bool syntax_is_attribute(const struct syntax *node, struct str name) {
    return syntax_is(node, SYNTAX_ATTRIBUTE) && str_equal(node->name, name);
}

/* Whether a value is a class by its spelling alone: cls, type(x) or x.__class__. */
static inline bool syntax_spells_class(const struct syntax *value) {
    return syntax_is_name(value, STR("cls")) || syntax_is_attribute(value, STR("__class__")) ||
           (value->kind == SYNTAX_CALL && syntax_is_name(value->child[0], STR("type")));
}

/* The value of an ASSIGN; the body of a FUNCTION, CLASS, WITH, BRANCH, HANDLER or CASE. */
static inline const struct syntax *syntax_last(const struct syntax *node) {
    return node->child[node->count - 1];
}

static inline enum parameter_kind syntax_parameter_kind(const struct syntax *parameter) {
    return (enum parameter_kind)parameter->parameter_kind;
}

/* A node as it is written in `text`, which it was parsed from. */
static inline struct str syntax_text(struct str text, const struct syntax *node) {
    return str_slice(text, node->start, node->end);
}

/* The ITEMS of a FUNCTION's or a CLASS's decorators. */
static inline const struct syntax *syntax_decorators(const struct syntax *definition) {
    _Static_assert((int)FUNCTION_DECORATORS == (int)CLASS_DECORATORS, "one place for both");
    return definition->child[FUNCTION_DECORATORS];
}

/* By the end of a name, so that abstractstaticmethod and `overload as _overload` count too. */
bool syntax_has_decorator(const struct syntax *definition, struct str ending);

bool syntax_has_parameter(const struct syntax *function, struct str name);

/* The value that a CALL passes by a keyword. NULL if it has none, or is another kind of node. */
const struct syntax *syntax_keyword(const struct syntax *call, struct str name);

/* "a.b.c" for a NAME with any number of attributes, and NULL for any other node. */
const char *syntax_dotted_name(struct arena *arena, const struct syntax *node);

struct syntax_path {
    VEC_OF(const struct syntax *);
};

/* The nodes from `root` down to the one whose name is at a place. Empty if no name is there. */
struct syntax_path syntax_path_to(struct arena *arena, const struct syntax *root, uint32_t line,
                                  uint32_t column);

/* The node that is `up` steps above the end of a path, or NULL. */
static inline const struct syntax *syntax_above(struct syntax_path path, size_t up) {
    return up < path.count ? path.items[path.count - 1 - up] : NULL;
}

/* Whether `name` and its place are an identifier's. */
bool syntax_is_named(const struct syntax *node);

#endif
