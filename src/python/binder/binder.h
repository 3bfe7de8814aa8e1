/* Finds the names that each scope of a file binds, and the statements that bind them. */
#ifndef MCIDX_PYTHON_BINDER_BINDER_H
#define MCIDX_PYTHON_BINDER_BINDER_H

#include "base/map.h"
#include "python/binder/statements.h"
#include "python/parse.h"

/* A place that binds a name, or deletes it. */
struct bound_site {
    const struct syntax *name;      /* the named node; for an import, the ALIAS */
    const struct syntax *statement; /* or the HANDLER, CASE or BRANCH; NULL for a parameter */
    const struct syntax *value;     /* that is given to just this name, or NULL */
    const struct syntax *method;    /* for self.x, the FUNCTION */
    struct reach reach;             /* within its scope */
};

struct bound_name {
    struct str name;
    size_t number;                /* among those of its scope */
    VEC(struct bound_site) sites; /* in the order of the text, but those on `self` come last */
};

struct bound_scope {
    VEC(struct bound_name *) names; /* in the order in which they are first bound */
    struct map by_name;
    struct map globals, nonlocals; /* sets of names */
    VEC(struct bound_site) stars;  /* the statements `from m import *` */
};

/* Start from all but `scopes`. Results live in the arena. */
struct binder {
    struct arena *arena;
    const struct syntax_tree *tree;
    const char *python_version, *platform; /* that mypy assumed; either may be NULL */
    struct map scopes;
};

/* For the module's BLOCK, a CLASS, a FUNCTION, or the ITEMS of type parameters. It works each out
 * once. A class also gets what its methods assign on their first parameter. */
const struct bound_scope *binder_scope(struct binder *binder, const struct syntax *node);

/* The same for a LAMBDA or a comprehension, anew and in `arena`: one in quotes is not the tree's.
 */
const struct bound_scope *binder_expression(const struct binder *binder, struct arena *arena,
                                            const struct syntax *node);

/* NULL if the scope does not bind it. */
static inline const struct bound_name *bound_name_in(const struct bound_scope *scope,
                                                     struct str name) {
    return map_get(&scope->by_name, name);
}

/* The WORD that an import's ALIAS binds. */
static inline const struct syntax *alias_bound_word(const struct syntax *alias) {
    return alias->child[1] ? alias->child[1] : alias->child[0]->child[0];
}

#endif
