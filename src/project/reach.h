/* What the answer for some modules may depend on. */
#ifndef MCIDX_PROJECT_REACH_H
#define MCIDX_PROJECT_REACH_H

#include "lookup/filter.h"

/* The names of all that the modules in `scope` import, directly or not, as a set. */
struct map reach_of(struct index *index, const struct filter *scope);

#endif
