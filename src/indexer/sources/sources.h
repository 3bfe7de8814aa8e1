/* The second half of a build: reads sources on worker threads, and stores what they say. */
#ifndef MCIDX_INDEXER_SOURCES_SOURCES_H
#define MCIDX_INDEXER_SOURCES_SOURCES_H

#include "indexer/sources/survey.h"
#include "indexer/writer.h"

/* Before the plan's modules are written: removes the unchecked files that they will replace. */
void sources_make_room(const struct plan *plan, struct db *db);

/* After they are, to the file at `path`, with their indexes: carries out the survey. */
bool sources_update(const struct survey *survey, const struct plan *plan, const char *path,
                    struct writer *writer, struct error *error);

#endif
