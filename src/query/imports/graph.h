/* The import graph, in memory. Nothing here recurses, so no chain is too long. */
#ifndef MCIDX_QUERY_IMPORTS_GRAPH_H
#define MCIDX_QUERY_IMPORTS_GRAPH_H

#include "semantic/symbols/filter.h"

extern const char *const import_kind_names[IMPORT_IMPLIED + 2]; /* ends with NULL */

struct edge {
    struct vertex *from, *to;
    enum import_kind kind;
    bool is_found, is_missing; /* neither, if mypy did not look for the module */
    struct module *importer;   /* whose line it is; under `from` if the graph is folded */
    int64_t line;              /* 0 if there is none */
    size_t count;              /* of the imports folded into it */
};

struct edges {
    VEC_OF(struct edge *);
};

struct vertex {
    const char *name;
    struct module *module; /* NULL if it is not in the index */
    size_t number;         /* its place among the graph's vertices */
    struct edges out, in;  /* by the name at the other end */
};

struct vertices {
    VEC_OF(struct vertex *);
};

struct graph {
    struct index *index;
    struct vertices vertices;
    struct map by_name;
    struct edges edges; /* by importer, and then by target */
};

/* Every module and every name that is imported, with the imports of `kinds`: a bit for each. */
struct graph graph_load(struct index *index, unsigned kinds);

/* A graph of some edges, with each module folded into its package at `depth` unless that is 0. Of
 * the imports between two packages, the one of the strongest kind stands for all. */
struct graph graph_fold(struct index *index, struct edges edges, size_t depth);

/* A module or, with `with_submodules`, a package and all under it. */
struct vertices graph_select(const struct graph *graph, const char *name, bool with_submodules);

struct reach {
    struct edges first; /* the start's own, and then the one by which each module is first met */
    struct edges all;
};

/* Follows imports from `start`, or against them. Only edges whose far end passes the filter are
 * returned, but the walk goes through the rest too. */
struct reach graph_reach(const struct graph *graph, struct vertices start, bool is_reverse,
                         bool is_transitive, const struct filter *filter);

/* The shortest chain of one import or more; among equals, the one that most runs at import time.
 * Empty if there is none. */
struct edges graph_chain(const struct graph *graph, struct vertices from, struct vertices to);

#endif
