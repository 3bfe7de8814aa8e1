/* What deps, why and cycles answer. Each `kinds` has a bit for each enum import_kind. */
#ifndef MCIDX_QUERY_IMPORTS_ANSWERS_H
#define MCIDX_QUERY_IMPORTS_ANSWERS_H

#include "query/imports/cycles.h"

enum { WRITTEN_KINDS = 1 << IMPORT_EAGER | 1 << IMPORT_DEFERRED | 1 << IMPORT_TYPING };

struct deps_question {
    struct vertices start;
    bool is_reverse, is_transitive;
    bool wants_all;       /* every import on the way, and not one for each further module */
    size_t depth;         /* to fold at, or 0 */
    struct filter filter; /* for the far ends */
};

struct deps_answer {
    struct graph graph; /* which holds the edges */
    struct edges edges;
};

struct deps_answer imports_deps(const struct graph *graph, const struct deps_question *question);

struct why_answer {
    struct edges chain;
    /* Without one, whether a wider question has one. */
    bool reaches_submodule, needs_other_kinds;
};

/* Each end has a module or more. */
struct why_answer imports_why(const struct graph *graph, struct vertices from, struct vertices to);

struct cycles_answer {
    struct graph graph;
    struct cycles cycles;
    size_t module_count; /* of those that were looked at */
    size_t unread_count; /* of those, how many have imports only from the cache */
};

/* Among the modules that pass the filter, folded at `depth` unless that is 0. */
struct cycles_answer imports_cycles(struct index *index, unsigned kinds,
                                    const struct filter *filter, size_t depth);

#endif
