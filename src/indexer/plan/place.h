/* Settles where each entry's source is: in its place, somewhere else in the project, on another
 * machine, or deleted. mypy never removes an entry, and does not record where it ran. */
#ifndef MCIDX_INDEXER_PLAN_PLACE_H
#define MCIDX_INDEXER_PLAN_PLACE_H

#include "indexer/plan/candidate.h"
#include "project/walk.h"

/* Whether a file under `base` is, to the byte, the source that some entry of the project names. */
bool sources_start_at(const char *base, struct candidates candidates, bool takes_absolute_paths);

struct placing {
    const char *base;               /* where relative paths start */
    const char *project;            /* `base`, or a folder above it */
    const struct walk_rules *rules; /* of `project` */
    const struct walk *walk;        /* of it too, which spares looking for its files; or NULL */
    bool may_search;    /* `base` is known to be a project, even if no source is in its place */
    bool is_checkout;   /* `base` is a repository, and the cache is its own */
    bool keeps_deleted; /* the cache may be older than the files around it */
};

/* Sets each candidate's `source`, `origin` and `is_withheld`, and its `reason` if the source was
 * deleted. That takes a present source under the same root or, for a path in the project, any of
 * the project's. With none, it takes other Python files in a checkout, or the same files under new
 * names. Thus nothing is dropped from a cache that came alone, nor for a virtual environment that
 * is gone. */
void place_sources(struct candidates candidates, struct placing placing, struct arena *arena);

#endif
