/* Judges whether every value of one type is a value of another, by union members and the MRO. */
#ifndef MCIDX_QUERY_SUBTYPE_H
#define MCIDX_QUERY_SUBTYPE_H

#include "query/index.h"
#include "query/type_tree.h"

/* In this order, so that "all" is the least and "any" the greatest. */
enum verdict {
    VERDICT_NO,
    VERDICT_UNDECIDED,
    VERDICT_YES
};

/* Both types are meanings, from query/meaning.h. Classes are looked up in `index`. */
enum verdict subtype_judge(struct index *index, const struct tree *narrow, const struct tree *wide);

bool subtype_is_callable(const struct tree *type);

#endif
