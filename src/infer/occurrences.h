/* Puts the occurrences of all the bodies that were walked into the job's result, in order. */
#ifndef MCIDX_INFER_OCCURRENCES_H
#define MCIDX_INFER_OCCURRENCES_H

#include "infer/job.h"

void occurrences_gather(struct job *job);

#endif
