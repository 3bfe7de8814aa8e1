/* Finds, among many types, the few that a type may be a subtype of. */
#ifndef MCIDX_SEMANTIC_TYPING_SIEVE_H
#define MCIDX_SEMANTIC_TYPING_SIEVE_H

#include "semantic/typing/meaning.h"

struct numbers {
    VEC_OF(size_t);
};

/* A zeroed sieve is empty. It lives in the index. */
struct sieve {
    struct map nominal;    /* from a class or a literal to its struct numbers */
    struct numbers others; /* protocols, callables and the like, which no MRO leads to */
    struct numbers all;
};

/* Files a meaning, or each member of a union, under the caller's number for it. */
void sieve_add(struct index *index, struct sieve *sieve, const struct type *wide, size_t number);

/* The numbers of all that may take `narrow`, which is no union; but no more than `most`, the
 * likeliest first. A number may come twice. */
struct numbers sieve_candidates(struct index *index, const struct sieve *sieve,
                                const struct type *narrow, size_t most);

#endif
