/* Compares two versions of a function or a method. */
#ifndef MCIDX_QUERY_DIFF_FUNCTION_H
#define MCIDX_QUERY_DIFF_FUNCTION_H

#include "query/change.h"

void diff_function(struct comparison *comparison, const struct pair *pair);

#endif
