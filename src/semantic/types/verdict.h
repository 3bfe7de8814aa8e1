/* The answer to a question about types, which the declarations may leave open. */
#ifndef MCIDX_SEMANTIC_TYPES_VERDICT_H
#define MCIDX_SEMANTIC_TYPES_VERDICT_H

/* In this order, so that "all" is the least and "any" the greatest. */
enum verdict { VERDICT_NO, VERDICT_UNDECIDED, VERDICT_YES };

static inline enum verdict verdict_not(enum verdict verdict) {
    return verdict == VERDICT_UNDECIDED ? verdict
           : verdict == VERDICT_NO      ? VERDICT_YES
                                        : VERDICT_NO;
}

static inline enum verdict verdict_least(enum verdict a, enum verdict b) {
    return a < b ? a : b;
}

static inline enum verdict verdict_most(enum verdict a, enum verdict b) {
    return a > b ? a : b;
}

#endif
