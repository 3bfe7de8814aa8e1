/* What the answer for some modules may depend on. */
#ifndef MCIDX_QUERY_FRESHNESS_REACH_H
#define MCIDX_QUERY_FRESHNESS_REACH_H

#include "semantic/symbols/filter.h"

/* The names of all that the modules in `scope` import, directly or not, as a set. */
struct map reach_of(struct index *index, const struct filter *scope);

#endif
