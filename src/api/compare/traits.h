/* Compares what may be done with a class as a whole, whatever its members are. */
#ifndef MCIDX_API_COMPARE_TRAITS_H
#define MCIDX_API_COMPARE_TRAITS_H

#include "api/compare/bases.h"

/* `bases` are those that bases_compare() returned. */
void traits_compare(struct comparison *comparison, const struct pair *class, struct pairs bases);

#endif
