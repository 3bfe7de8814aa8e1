/* What a build is asked to do. */
#ifndef MCIDX_INDEXER_PLAN_REQUEST_H
#define MCIDX_INDEXER_PLAN_REQUEST_H

#include "base/progress.h"
#include "base/vec.h"
#include "cache/location.h"
#include "project/walk.h"

/* Paths are absolute. */
struct build_request {
    const char *index_path;
    struct cache_location cache;
    const char *project_root;
    const struct walk_rules *rules;
    /* Optional: another project, which the cache belongs to if its sources are there. */
    const char *cache_home;
    struct cstr_vec home_excludes; /* as a walk_rules has them */

    size_t thread_count;
    bool is_default_index; /* which follows its project; a snapshot stands alone */
    bool is_named;         /* the cache is not the project's own, and the index is to keep to it */
    bool follows_index;    /* prefers a cache that was named for the index while we waited */
    bool starts_over;      /* decodes everything, whatever the index holds */
    bool checks_all_pages; /* and not only those that the update reads */
    bool had_sources;      /* the index has the files of the project at that root */
    bool outlives_cache;   /* if the cache is gone, the index keeps its declarations */
    bool may_lack_cache;   /* then the sources alone make the index */
    struct member_caches members; /* the other caches of a workspace */
    bool is_past;    /* the sources may be newer: those that differ or are gone change nothing */
    bool is_present; /* the cache stands for the sources as they are, wherever it is kept */
    struct build_reporter reporter;
};

#endif
