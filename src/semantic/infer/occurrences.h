/* Puts the occurrences of all the bodies that were walked into the job's result, in order. */
#ifndef MCIDX_SEMANTIC_INFER_OCCURRENCES_H
#define MCIDX_SEMANTIC_INFER_OCCURRENCES_H

#include "semantic/infer/job.h"

/* Takes those of one body. */
void occurrences_keep(struct job *job, struct occurrences found);

void occurrences_gather(struct job *job);

/* After that, those of one line. */
struct occurrence_list occurrences_on(const struct job *job, uint32_t line);

#endif
