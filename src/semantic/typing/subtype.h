/* Judges whether every value of one type is a value of another. */
#ifndef MCIDX_SEMANTIC_TYPING_SUBTYPE_H
#define MCIDX_SEMANTIC_TYPING_SUBTYPE_H

#include "semantic/typing/meaning.h"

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

/* The types are as the interpreter's index has them, or meanings.
 *
 * All is of Any, and whether Any is of something else is undecided. So is all about a type variable
 * without a bound as its `inner`. A callable is of another if it takes every call that the other
 * does, whatever its positional parameters are called. Where only invariance is in the way, as from
 * list[bool] to list[int], the verdict is undecided. */
enum verdict subtype_judge(struct interpreter *interpreter, const struct type *narrow,
                           const struct type *wide);

/* The meanings that make a meaning up: a union's members, or the literals of a bool or an enum.
 * A variable has those of its bound, and any other has none. */
struct types subtype_cases(struct interpreter *interpreter, const struct type *meaning);

#endif
