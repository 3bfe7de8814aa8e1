/* Reads the text of a type, as the index stores it, back into a tree. */
#ifndef MCIDX_MEANING_TYPE_TREE_H
#define MCIDX_MEANING_TYPE_TREE_H

#include "base/vec.h"

#include <stdint.h>

enum form {
    FORM_NAME,     /* a class, an alias, a type variable or a word such as Any; maybe with items */
    FORM_UNION,    /* of its items */
    FORM_LITERAL,  /* one value, as `text` */
    FORM_GROUP,    /* any other syntax: `text` is its skeleton, and the items are the types in it */
    FORM_VARIABLE, /* a type variable by position; only meaning/meaning.c makes these */
};

struct tree {
    enum form form;
    const char *text;
    VEC(const struct tree *) items;
    uint64_t digest; /* set by meaning/meaning.c */
};

struct tree *tree_new(struct arena *arena, enum form form, const char *text);

/* Never fails: NULL reads as Any, and what it cannot read becomes a group with that text. */
const struct tree *tree_parse(struct arena *arena, const char *text);

/* A name as the index has it, with "builtins." put back. */
const char *tree_fullname(struct arena *arena, const struct tree *name);

struct tree_parameter {
    const char *name;
    const struct tree *bound; /* or NULL */
};

struct tree_parameters {
    VEC_OF(struct tree_parameter);
};

/* Reads a list such as "T: int, *Ts, **P", which may be NULL. */
struct tree_parameters tree_parse_parameters(struct arena *arena, const char *text);

#endif
