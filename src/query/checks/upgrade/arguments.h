/* The arguments of a call in the project, against the parameters of the package. */
#ifndef MCIDX_QUERY_CHECKS_UPGRADE_ARGUMENTS_H
#define MCIDX_QUERY_CHECKS_UPGRADE_ARGUMENTS_H

#include "query/api/change.h"
#include "semantic/infer/infer.h"

struct arguments {
    const struct inference *inference;
    struct arena *arena;
    VEC(const struct syntax *) written; /* without `self`; NULL for a value that is only implied */
};

/* `callee` may be NULL. An occurrence without a call's syntax, as in @name, passes one value. */
struct arguments arguments_of(struct arena *arena, const struct inference *inference,
                              const struct occurrence *use, const struct symbol *callee);

/* The expression for field number `position` of a callable; NULL unless there is just one. */
const struct syntax *arguments_for(const struct arguments *arguments, const struct type *callable,
                                   size_t position);

/* Whether a change breaks the call. `newer` is for the new side. */
enum verdict arguments_are_touched(const struct arguments *arguments, struct type_context *newer,
                                   const struct change *change);

#endif
