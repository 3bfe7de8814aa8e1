/* Groups of modules that import each other. */
#ifndef MCIDX_QUERY_IMPORTS_CYCLES_H
#define MCIDX_QUERY_IMPORTS_CYCLES_H

#include "query/imports/graph.h"

/* A strongly connected group of two modules or more. */
struct cycle {
    struct vertices modules; /* by name */
    struct edges edges;      /* all within it */
    struct edges loop;       /* a shortest one, in order */
};

struct cycles {
    VEC_OF(struct cycle);
};

/* The largest group comes first. */
struct cycles cycles_find(const struct graph *graph);

#endif
