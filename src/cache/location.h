/* Finds the cache that a user means by a path. */
#ifndef MCIDX_CACHE_LOCATION_H
#define MCIDX_CACHE_LOCATION_H

#include "base/arena.h"
#include "base/error.h"
#include "base/vec.h"

#define CACHE_FOLDER ".mypy_cache"

struct cache_location {
    const char *root;         /* the absolute path of the folder that holds the version folders */
    const char *only_version; /* set if the user named one of those */
};

/* The cache of one package in a workspace. */
struct member_cache {
    const char *root; /* absolute */
    const char *home; /* where mypy ran, from the top of the workspace */
};

struct member_caches {
    VEC_OF(struct member_cache);
};

/* `path` is a cache, one version folder in it, or the folder that holds a .mypy_cache. */
bool cache_locate(struct arena *arena, const char *path, struct cache_location *location,
                  struct error *error);

/* Whether a folder holds version folders. */
bool cache_is_folder(struct arena *arena, const char *folder);

/* Such as "3.12". */
bool cache_is_version(const char *name);

#endif
