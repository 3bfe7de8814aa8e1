/* Compares what may be done with a class as a whole, whatever its members are. */
#ifndef MCIDX_QUERY_API_COMPARE_TRAITS_H
#define MCIDX_QUERY_API_COMPARE_TRAITS_H

#include "query/api/compare/bases.h"

/* `bases` are those that bases_compare() returned. */
void traits_compare(struct comparison *comparison, const struct pair *class, struct pairs bases);

#endif
