/* What a type means, apart from how it was spelled: aliases are expanded, unions are sets, and type
 * variables go by position. Two meanings are the same if their digests are. */
#ifndef MCIDX_MEANING_MEANING_H
#define MCIDX_MEANING_MEANING_H

#include "lookup/declaration.h"
#include "meaning/type_tree.h"

/* Start from {index}. */
struct interpreter {
    struct index *index;
    /* Optional: gives a class the name that it has on the other side of a comparison. */
    const char *(*rename)(void *context, const char *fullname);
    void *context;
    struct map meanings, names;
};

/* What the type variables stand for. Zeroed, it has none. */
struct scope {
    VEC(struct bound_variable) variables;
    uint64_t digest;
};

/* The scope inside `definer`, as a user of its subclass `viewer` sees it. */
struct scope scope_of_class(struct interpreter *interpreter, const struct symbol *viewer,
                            const struct symbol *definer);

/* Adds the variables of a function or an alias. */
struct scope scope_extend(struct interpreter *interpreter, struct scope outer,
                          const char *type_parameters);

/* NULL means Any. A class's name in the result is its fullname. */
const struct tree *meaning_of(struct interpreter *interpreter, const char *text,
                              struct scope scope);

/* An instance of `class` as an instance of its ancestor, with the arguments that the bases pass
 * on. */
const struct tree *meaning_as_ancestor(struct interpreter *interpreter, const struct tree *instance,
                                       const struct symbol *class, const struct symbol *ancestor);

/* A digest of the bounds in a list of type parameters. */
uint64_t meaning_of_bounds(struct interpreter *interpreter, const char *type_parameters,
                           struct scope scope);

#endif
