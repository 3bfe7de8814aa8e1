/* Builds and opens a project's indexes: the default one, which is kept fresh, and snapshots. */
#ifndef MCIDX_QUERY_FRESHNESS_INDEXES_H
#define MCIDX_QUERY_FRESHNESS_INDEXES_H

#include "base/task.h"
#include "indexer/indexer.h"
#include "project/project.h"
#include "semantic/symbols/index.h"

/* Paths are as they were typed. Zeroed, it updates the default index from its cache. */
struct build_order {
    const char *cache, *snapshot;
    size_t thread_count; /* 0 for the default */
    bool starts_over;
};

/* Builds the default index from nothing. */
bool project_repair(struct project *project, struct error *error);

/* Each of these opens `index`, for which index_close() is safe whether or not they succeed. */

bool project_build(struct project *project, struct build_order order, struct build_result *result,
                   struct index *index, struct error *error);

/* What a user should know of a default index that was opened. */
struct index_notes {
    const char *followed; /* the cache that it follows, if that is not the project's own */
    const char *own;      /* where the project's own is then, or would be */
    bool is_own_there;
    bool is_unfollowed; /* it came from elsewhere, and there is no cache to make it again from */
    bool was_damaged;
};

/* While other threads check a large project's files, `meanwhile` may read from the open index. That
 * is closed and opened again if it turns out to be out of date. */
bool project_open_default(struct project *project, struct index *index, struct meanwhile meanwhile,
                          struct index_notes *notes, struct error *error);

/* Whether the default index has been built, and follows the cache that was typed. */
bool project_follows(struct project *project, const char *cache);

enum diff_side { SIDE_OLD, SIDE_NEW };

/* Opens a side of a diff: a snapshot, or a cache, which is indexed in a temporary file. The sources
 * around an old cache may be newer than it, so nothing is taken from those that differ, and what is
 * gone from them still belongs to it. */
bool project_open_side(struct project *project, const char *typed, enum diff_side side,
                       struct index *index, struct error *error);

#endif
