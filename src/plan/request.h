/* What a build is asked to do. */
#ifndef MCIDX_PLAN_REQUEST_H
#define MCIDX_PLAN_REQUEST_H

#include "cache/location.h"

struct build_request {
    const char *index_path;
    struct cache_location cache;
    const char *project_root; /* absolute */
    size_t thread_count;
    bool is_default_index; /* which follows its project; a snapshot stands alone */
    bool follows_index;    /* prefers the cache that the index names by the time it is our turn */
    bool starts_over;      /* decodes everything, whatever the index holds */
    bool keeps_deleted;    /* keeps modules whose source is gone */

    /* Optional. Called on the calling thread as modules are written. */
    void (*report)(void *context, size_t done, size_t total);
    void *report_context;
};

#endif
