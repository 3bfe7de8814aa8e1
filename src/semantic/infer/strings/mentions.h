/* Finds what a file may reach without writing its name as code: by a string, by a name that it
 * computes, or by a call that imports. */
#ifndef MCIDX_SEMANTIC_INFER_STRINGS_MENTIONS_H
#define MCIDX_SEMANTIC_INFER_STRINGS_MENTIONS_H

#include "semantic/infer/job.h"

/* Fills in the mentions of a job whose occurrences are in their order. */
void mentions_collect(struct job *job, const struct infer_source *source);

#endif
