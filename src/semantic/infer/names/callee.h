/* Knows a library's function by what it is, whether or not the library is installed. */
#ifndef MCIDX_SEMANTIC_INFER_NAMES_CALLEE_H
#define MCIDX_SEMANTIC_INFER_NAMES_CALLEE_H

#include "semantic/frameworks/traits.h"
#include "semantic/infer/names/scope.h"

/* The absolute name that a dotted expression has by an import that leads nowhere, or NULL. */
const char *name_by_import(struct job *job, struct scope *scope, const struct syntax *node);

/* A bit for each trait of calls that an expression has. `meaning` is its definition, or NULL. */
unsigned callee_traits(struct job *job, struct scope *scope, const struct syntax *node,
                       struct entity *meaning);

static inline bool has_trait(unsigned traits, enum trait trait) {
    return traits & 1U << trait;
}

/* As traits_of_callee(), but it matches each name only once. */
unsigned traits_by_name(struct job *job, const char *name);

#endif
