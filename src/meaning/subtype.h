/* Judges whether every value of one type is a value of another, by union members and the MRO. */
#ifndef MCIDX_MEANING_SUBTYPE_H
#define MCIDX_MEANING_SUBTYPE_H

#include "meaning/meaning.h"

/* In this order, so that "all" is the least and "any" the greatest. */
enum verdict { VERDICT_NO, VERDICT_UNDECIDED, VERDICT_YES };

static inline enum verdict verdict_not(enum verdict verdict) {
    return verdict == VERDICT_UNDECIDED ? verdict
           : verdict == VERDICT_NO      ? VERDICT_YES
                                        : VERDICT_NO;
}

/* Both types are meanings. Classes are looked up in the interpreter's index. */
enum verdict subtype_judge(struct interpreter *interpreter, const struct tree *narrow,
                           const struct tree *wide);

bool subtype_is_callable(const struct tree *type);

#endif
