/* Tells in about a millisecond that neither mypy nor an editor has written anything since the
 * default index was checked. The stamps live in a file beside the index, so that a run of mypy that
 * changes no entry does not rewrite the index. The file is only a short cut: if it is missing or
 * torn, a build looks. */
#ifndef MCIDX_INDEXER_WATCH_H
#define MCIDX_INDEXER_WATCH_H

#include "base/buf.h"
#include "base/map.h"
#include "base/task.h"
#include "cache/crawl.h"
#include "project/walk.h"

#include <stdatomic.h>

/* Records that the index with `index_stamp` matches the cache and the project as they were found.
 */
void watch_save(const char *index_path, uint64_t index_stamp, const struct cache *cache,
                const struct walk *walk);

struct watch_check {
    struct buf file;
    struct str sentinels;
    atomic_size_t next_run;
    atomic_bool has_changed;
    struct task helpers[3];
};

/* Other threads look at the files between these two, while the caller opens the index. The second
 * tells whether nothing has changed, and the index follows that cache, which may be NULL. */
void watch_begin(struct watch_check *check, const char *index_path, uint64_t index_stamp);
bool watch_finish(struct watch_check *check, const char *cache_root);

/* Between those two: whether other threads are at it, and have found no change so far. */
bool watch_is_promising(const struct watch_check *check, const char *cache_root);

/* The stamps that the project's files had when that index was last found to match them. */
struct map watch_stamps(struct arena *arena, const char *index_path, uint64_t index_stamp,
                        const char *cache_root);

/* Whether a file is as it was then, so that there is no need to read it. */
bool watch_vouches(const struct map *stamps, const struct walked *file);

#endif
