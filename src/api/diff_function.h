/* Compares two versions of a function or a method. */
#ifndef MCIDX_API_DIFF_FUNCTION_H
#define MCIDX_API_DIFF_FUNCTION_H

#include "api/change.h"

void diff_function(struct comparison *comparison, const struct pair *pair);

#endif
