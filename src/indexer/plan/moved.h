/* Finds the project's sources that are not where the cache says: mypy ran in a subfolder, or wrote
 * absolute paths in another checkout. Files are placed together, never one by one, so that a copy
 * in a worktree or a mirrored tree does not stand in for a file that was deleted. */
#ifndef MCIDX_INDEXER_PLAN_MOVED_H
#define MCIDX_INDEXER_PLAN_MOVED_H

#include "indexer/plan/source_location.h"
#include "project/walk.h"

/* Moves each such source location to its place under `base`, and makes that its entry's `source`.
 */
void moved_find(struct locations locations, const char *base, const struct walk_rules *rules,
                struct arena *arena);

#endif
