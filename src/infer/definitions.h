/* Lists what a file defines and the index lacks. */
#ifndef MCIDX_INFER_DEFINITIONS_H
#define MCIDX_INFER_DEFINITIONS_H

#include "infer/job.h"

void definitions_list(struct job *job);

#endif
