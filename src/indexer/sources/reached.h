/* The libraries that no cache describes, as far as the project's files reach into them. */
#ifndef MCIDX_INDEXER_SOURCES_REACHED_H
#define MCIDX_INDEXER_SOURCES_REACHED_H

#include "indexer/sources/source_plan.h"

/* Once the project's files are written: removes the modules that none of them reaches now, or that
 * are out of date, and gives the jobs for those that are missing. */
struct source_jobs reached_update(struct arena *arena, const struct source_plan *source_plan,
                                  struct db *db);

#endif
