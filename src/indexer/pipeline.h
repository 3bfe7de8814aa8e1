/* Decodes modules on worker threads and hands their rows to the writer, in a fixed order. */
#ifndef MCIDX_INDEXER_PIPELINE_H
#define MCIDX_INDEXER_PIPELINE_H

#include "indexer/plan/plan.h"
#include "indexer/writer.h"

/* Adds the data rows of each candidate that needs them, and counts those in `decoded`. A record
 * that cannot be used becomes one of its candidate's facts. */
bool pipeline_run(struct plan *plan, struct db *db, struct writer *writer, size_t *decoded,
                  struct error *error);

#endif
