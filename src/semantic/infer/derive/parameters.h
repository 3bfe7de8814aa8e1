/* What a parameter without an annotation is given, where the code around its function says so. */
#ifndef MCIDX_SEMANTIC_INFER_DERIVE_PARAMETERS_H
#define MCIDX_SEMANTIC_INFER_DERIVE_PARAMETERS_H

#include "semantic/infer/names/scope.h"

/* What may tell a function's parameters. Either may be NULL. */
struct callers {
    const struct type *decorated_as; /* what its innermost decorator takes */
    const struct type *overridden;   /* the callable of the method that it overrides */
};

struct callers parameters_callers(struct job *job, struct scope *function);

/* Any if nothing says. */
const struct type *parameters_given(struct job *job, struct scope *function, struct callers callers,
                                    size_t position);

/* The callable that a test is taken for where a table types its parameters, or NULL. */
const struct type *parameters_as_listed(struct job *job, struct entity *test);

#endif
