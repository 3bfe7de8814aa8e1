/* Carries out a plan in a private file: a new one, or a copy of the index. */
#ifndef MCIDX_INDEXER_APPLY_H
#define MCIDX_INDEXER_APPLY_H

#include "indexer/sources/survey.h"

/* On success `path` is a complete index, read-only and on disk, and `decoded` counts the modules
 * that were read. It takes the survey, unless that has been done. */
bool plan_apply(struct plan *plan, struct survey *survey, const char *path, size_t *decoded,
                struct error *error);

#endif
