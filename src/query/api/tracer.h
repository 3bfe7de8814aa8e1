/* A type is no better than the aliases in it and, for a strict count, than the package's classes in
 * it. These may name each other in any circle. */
#ifndef MCIDX_QUERY_API_TRACER_H
#define MCIDX_QUERY_API_TRACER_H

#include "query/api/api.h"

/* Start from {api, is_strict}. */
struct tracer {
    const struct api *api;
    bool is_strict;
    struct map nodes; /* by symbol */
    VEC(struct trace_node *) unread, raised;
};

struct trace {
    unsigned causes; /* CAUSE_* */
    const struct symbol
        *culprit; /* with CAUSE_INCOMPLETE_CLASS, a definition that has a gap itself */
};

/* What lies behind the names in a type. The class `within`, if any, is left out:
 * its members need not wait for each other. */
struct trace tracer_follow(struct tracer *tracer, const char *type, const struct symbol *within);

#endif
