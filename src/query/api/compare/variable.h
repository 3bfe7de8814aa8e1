/* Compares two versions of what is read and written: a variable, an attribute or a property. */
#ifndef MCIDX_QUERY_API_COMPARE_VARIABLE_H
#define MCIDX_QUERY_API_COMPARE_VARIABLE_H

#include "query/api/compare/comparison.h"

void variable_compare(struct comparison *comparison, const struct pair *pair,
                      const struct member *older, const struct member *newer);

#endif
