/* Whether a value may stand where a type is wanted, and what that makes of its free variables.
 * It is lenient: it serves to choose among overloads, and to reject nothing. */
#ifndef MCIDX_SEMANTIC_INFER_VALUES_FIT_H
#define MCIDX_SEMANTIC_INFER_VALUES_FIT_H

#include "semantic/infer/values/shape.h"

enum fit { FIT_NO, FIT_MAYBE, FIT_YES };

static inline enum fit fit_worse(enum fit a, enum fit b) {
    return a < b ? a : b;
}

/* One thing that a variable was seen to stand for. */
struct clue {
    struct str name;
    const struct type *type;
    bool is_weak; /* it counts only where there is no other */
};

/* Zeroed but for the job, it is ready. */
struct solver {
    struct job *job;
    VEC(struct clue) clues;
    int steps, depth;
};

enum fit solver_fit(struct solver *solver, const struct type *wanted, const struct type *given);

/* Variables without a clue stay free. */
const struct type *solver_apply(const struct solver *solver, const struct type *type);

#endif
