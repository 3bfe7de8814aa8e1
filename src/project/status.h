/* What is indexed for one Python version, and what is out of date or missing. */
#ifndef MCIDX_PROJECT_STATUS_H
#define MCIDX_PROJECT_STATUS_H

#include "lookup/index.h"

/* A thing that is amiss, and what there is to add about it. */
struct finding {
    const char *subject, *detail;
};

struct findings {
    VEC_OF(struct finding);
};

struct release_count {
    const char *release; /* NULL for modules without a meta */
    int64_t modules;
};

struct status {
    int64_t modules, symbols, cross_refs, errors;
    int64_t by_origin[ORIGIN_COUNT];
    VEC(struct release_count) releases;
    struct findings changed, missing;     /* sources */
    struct findings dangling;             /* cross_refs, with their targets */
    struct findings uncached, unfound;    /* imported modules, with an importer */
    struct findings unreadable, outdated; /* skipped records, with the reason */
    /* Whether mypy may have left out modules for their errors, and if so, the project's Python
     * files that have no entry. */
    bool may_lack_faulty;
    struct findings absent;
};

struct status status_gather(struct index *index);

/* Over every version. */
struct index_counts {
    int64_t modules, symbols, cross_refs, skipped;
};

struct index_counts status_counts(struct index *index);

/* The records of every version that could not be read, with the reason. */
struct findings status_unreadable(struct index *index);

#endif
