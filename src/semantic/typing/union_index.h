/* Finds, among many types, the few that a type may be a subtype of. */
#ifndef MCIDX_SEMANTIC_TYPING_UNION_INDEX_H
#define MCIDX_SEMANTIC_TYPING_UNION_INDEX_H

#include "semantic/typing/normal_form.h"

struct numbers {
    VEC_OF(size_t);
};

/* A zeroed union index is empty. It lives in the index. */
struct union_index {
    struct map nominal;    /* from a class or a literal to its struct numbers */
    struct numbers others; /* protocols, callables and the like, which no MRO leads to */
    struct numbers all;
};

/* Files a normal form, or each member of a union, under the caller's number for it. */
void union_index_add(struct index *index, struct union_index *union_index, const struct type *wide,
                     size_t number);

/* The numbers of all that may take `narrow`, which is no union; but no more than `most`, the
 * likeliest first. A number may come twice. */
struct numbers union_index_candidates(struct index *index, const struct union_index *union_index,
                                      const struct type *narrow, size_t most);

#endif
