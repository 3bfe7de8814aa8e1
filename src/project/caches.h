/* Which cache is meant. */
#ifndef MCIDX_PROJECT_CACHES_H
#define MCIDX_PROJECT_CACHES_H

#include "cache/location.h"
#include "project/project.h"

/* Where mypy would write now, if it ran at the project's root. The folder need not exist. */
struct own_cache {
    const char *path;   /* absolute */
    const char *set_by; /* a variable or a file; NULL for mypy's default */
};

struct own_cache caches_own(struct project *project);

/* Fails with advice if there is nothing there. */
bool caches_locate_own(struct project *project, struct cache_location *location,
                       struct error *error);

/* `typed` is a cache, one version folder in it, or a folder that mypy runs in. `home` gets that
 * folder, or the one that holds a .mypy_cache, and otherwise NULL. */
bool caches_locate(struct project *project, const char *typed, struct cache_location *location,
                   const char **home, struct error *error);

/* Whether it is the whole of the project's own cache. */
bool caches_is_own(struct project *project, struct cache_location location);

/* The caches of a workspace's packages that are there. */
struct member_caches caches_of_members(struct project *project);

#endif
