/* Whether a value may stand where a type is wanted, and what that makes of its free variables.
 * It is lenient: it serves to choose among overloads, and to reject nothing. */
#ifndef MCIDX_SEMANTIC_INFER_VALUES_SOLVER_H
#define MCIDX_SEMANTIC_INFER_VALUES_SOLVER_H

#include "semantic/infer/values/shape.h"
#include "semantic/types/verdict.h"

/* One thing that a variable was seen to stand for. */
struct constraint {
    struct str name;
    const struct type *type;
    bool is_weak; /* it counts only where there is no other */
};

/* Zeroed but for the job, it is ready. */
struct solver {
    struct job *job;
    VEC(struct constraint) constraints;
    int steps, depth;
};

enum verdict solver_fit(struct solver *solver, const struct type *wanted, const struct type *given);

/* Variables without a constraint stay free. */
const struct type *solver_apply(const struct solver *solver, const struct type *type);

#endif
