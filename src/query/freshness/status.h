/* What is indexed for one Python version, and what is out of date or missing. */
#ifndef MCIDX_QUERY_FRESHNESS_STATUS_H
#define MCIDX_QUERY_FRESHNESS_STATUS_H

#include "semantic/symbols/index.h"

/* A thing that is amiss, and what there is to add about it. */
struct finding {
    const char *subject, *detail;
};

struct findings {
    VEC_OF(struct finding);
};

enum finding_kind {
    FINDING_CHANGED,    /* a module, and its source */
    FINDING_MISSING,    /* the same */
    FINDING_ABSENT,     /* a project file that mypy has not checked */
    FINDING_UNREAD,     /* a place in a project file, and why it could not be read */
    FINDING_UNCACHED,   /* an imported module, and an importer */
    FINDING_UNFOUND,    /* the same */
    FINDING_DANGLING,   /* a cross_ref, and its target */
    FINDING_UNREADABLE, /* a skipped record, and the reason */
    FINDING_OUTDATED,   /* the same */
    FINDING_KIND_COUNT,
};

struct release_count {
    const char *release; /* NULL for modules without a meta */
    int64_t modules;
};

struct status {
    const char *python_version;
    bool answers; /* it is the version that queries use */
    int64_t modules, symbols, cross_refs, errors, skipped;
    int64_t by_origin[ORIGIN_COUNT];
    VEC(struct release_count) releases;
    struct findings findings[FINDING_KIND_COUNT];
    bool may_lack_faulty; /* mypy may have left out modules for their errors */
};

struct index_status {
    const char *index, *cache; /* absolute */
    bool is_cache_there;
    VEC(struct status) versions;
};

/* Of the version that answers, or of each. */
struct index_status status_gather(struct index *index, bool takes_all_versions);

/* Over every version. */
struct index_counts {
    int64_t modules, symbols, cross_refs, skipped;
};

struct index_counts status_counts(struct index *index);

/* The records of every version that could not be read, with the reason. */
struct findings status_unreadable(struct index *index);

#endif
