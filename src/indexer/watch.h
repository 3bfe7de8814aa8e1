/* Tells in about a millisecond that neither mypy nor an editor has written anything since the
 * default index was checked. The stamps live in a file beside the index, so that a run of mypy that
 * changes no entry does not rewrite the index. The file is only a short cut: if it is missing or
 * torn, a build looks. */
#ifndef MCIDX_INDEXER_WATCH_H
#define MCIDX_INDEXER_WATCH_H

#include "base/map.h"
#include "cache/crawl.h"
#include "project/walk.h"

/* Records that the index with `index_stamp` matches the cache and the project as they were found.
 */
void watch_save(const char *index_path, uint64_t index_stamp, const struct cache *cache,
                const struct walk *walk);

bool watch_is_current(const char *index_path, uint64_t index_stamp, const char *cache_root);

/* The stamps that the project's files had when that index was last found to match them. */
struct map watch_stamps(struct arena *arena, const char *index_path, uint64_t index_stamp,
                        const char *cache_root);

/* Whether a file is as it was then, so that there is no need to read it. */
bool watch_vouches(const struct map *stamps, const struct walked *file);

#endif
