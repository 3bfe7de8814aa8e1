/* Finds what a cache holds, without reading any record and without writing anything. */
#ifndef MCIDX_CACHE_CRAWL_H
#define MCIDX_CACHE_CRAWL_H

#include "base/pool.h"
#include "cache/location.h"
#include "cache/store.h"

struct cache {
    struct cache_location location;
    struct entries loose; /* the entries of every tree */
    VEC(struct store *) stores;

    /* Every folder and store file, and a few records, each stamped before it was read. mypy
     * replaces a loose record by renaming, so while none of these changes, it has written nothing.
     */
    struct records sentinels;
    bool lacks_root; /* only its members are there */
    bool is_settled; /* false if one was so new that its stamp might miss a change */

    struct arena arenas[POOL_MAX_THREADS];
};

/* With any members, the cache at `location` need not be there.
 * cache_close() is safe whether or not this succeeds. */
bool cache_crawl(struct cache *cache, struct cache_location location, struct member_caches members,
                 size_t thread_count, struct error *error);
void cache_close(struct cache *cache);

#endif
