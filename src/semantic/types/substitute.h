/* Puts types in place of type variables, which go by name. */
#ifndef MCIDX_SEMANTIC_TYPES_SUBSTITUTE_H
#define MCIDX_SEMANTIC_TYPES_SUBSTITUTE_H

#include "semantic/types/type.h"

/* A *Ts stands for a TYPE_TUPLE, and a **P for a TYPE_PARAMETERS, another variable or Any. */
struct substitute {
    struct str name;
    const struct type *type;
};

struct substitution {
    VEC_OF(struct substitute);
};

/* Pairs a generic's parameters with its arguments. Those that are missing are Any. */
struct substitution substitution_of(struct arena *arena, struct type_parameters parameters,
                                    struct types arguments);

/* The last substitute for a name, or NULL. */
const struct type *substitution_get(struct substitution substitution, struct str name);

/* Other variables stay. Returns `type` itself if nothing in it changes. */
const struct type *type_substitute(struct arena *arena, const struct type *type,
                                   struct substitution substitution);

/* The arguments with which a generic stands for itself: T, *Ts, P. */
struct types type_own_arguments(struct arena *arena, struct type_parameters parameters);

#endif
