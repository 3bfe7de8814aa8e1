/* Shares out the sources that are to be read among the workers. */
#ifndef MCIDX_INDEXER_SOURCES_BATCHES_H
#define MCIDX_INDEXER_SOURCES_BATCHES_H

#include "indexer/sources/source_plan.h"

/* Neighbouring jobs, which one worker does in a row. */
struct batch {
    const struct source_job *jobs;
    size_t count;
};

struct batches {
    VEC_OF(struct batch);
};

struct batches batches_make(struct arena *arena, struct source_jobs jobs, size_t thread_count);

/* The job after which the workers have about as much left to do as the writer needs to sort the
 * indexes of the rows so far. NULL if there are no jobs. It does not depend on the number of
 * threads. */
const struct source_job *batches_near_the_end(struct source_jobs jobs);

#endif
