/* Lists what a file defines and the index lacks. */
#ifndef MCIDX_SEMANTIC_INFER_DEFINITIONS_H
#define MCIDX_SEMANTIC_INFER_DEFINITIONS_H

#include "semantic/infer/job.h"

void definitions_list(struct job *job);

#endif
