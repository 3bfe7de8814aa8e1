/* Carries out a plan in a private file: a new one, or a copy of the index. */
#ifndef MCIDX_INDEXER_APPLY_H
#define MCIDX_INDEXER_APPLY_H

#include "plan/plan.h"

/* On success `path` is a complete index, read-only and on disk, and `decoded` counts the modules
 * that were read. */
bool plan_apply(struct plan *plan, const char *path, size_t *decoded, struct error *error);

#endif
