/* Reads the text of a type, as the index stores it, back into a tree. */
#ifndef MCIDX_QUERY_TYPE_TREE_H
#define MCIDX_QUERY_TYPE_TREE_H

#include "base/vec.h"

enum form {
    FORM_NAME,     /* a class, an alias, a type variable or a word such as Any; maybe with items */
    FORM_UNION,    /* of its items */
    FORM_LITERAL,  /* one value, as `text` */
    FORM_GROUP,    /* any other syntax: `text` is its skeleton, and the items are the types in it */
    FORM_VARIABLE, /* a type variable by position; only query/type_compare.c makes these */
};

struct tree {
    enum form form;
    const char *text;
    VEC(const struct tree *) items;
};

/* Never fails: NULL reads as Any, and what it cannot read becomes a group with that text. */
const struct tree *tree_parse(struct arena *arena, const char *text);

/* A name as the index has it, with "builtins." put back. */
const char *tree_fullname(struct arena *arena, const struct tree *name);

/* The names in a list of type parameters such as "T: int, *Ts, **P". */
struct cstr_vec tree_parameter_names(struct arena *arena, const char *type_parameters);

#endif
