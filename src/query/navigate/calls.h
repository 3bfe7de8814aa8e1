/* What functions call, from the stored occurrences. All of it lives in the index's arena. */
#ifndef MCIDX_QUERY_NAVIGATE_CALLS_H
#define MCIDX_QUERY_NAVIGATE_CALLS_H

#include "semantic/symbols/occurrences.h"

enum call_kind {
    CALL_DIRECT,
    CALL_OVERRIDE,  /* of the method that is named there, or an implementation of a protocol's */
    CALL_HANDED_ON, /* the function is passed or stored, for something else to call */
    CALL_UNKNOWN,   /* what the name means cannot be told */
};

struct call_edge {
    struct use use; /* its `user` is the caller */
    const struct symbol
        *callee; /* NULL for CALL_UNKNOWN, but in a chain; and if the index lacks it */
    enum call_kind kind;
    size_t depth;  /* from 1 */
    size_t before; /* the number of the edge that led to the caller, from 1; or 0 */
};

struct call_edges {
    VEC_OF(struct call_edge);
};

/* By depth, and then by caller and place. It goes on only into the project's functions. */
struct call_edges calls_from(struct index *index, const struct symbol *caller, size_t most_depth);

/* A shortest chain, or an empty one. Only if there is no other does it guess at CALL_UNKNOWN, by
 * the name. */
struct call_edges calls_chain(struct index *index, const struct symbol *from,
                              const struct symbol *to);

#endif
