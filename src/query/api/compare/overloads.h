/* Compares all that may be called under one name: each old call must fit some new signature. */
#ifndef MCIDX_QUERY_API_COMPARE_OVERLOADS_H
#define MCIDX_QUERY_API_COMPARE_OVERLOADS_H

#include "query/api/compare/comparison.h"

/* The forms are as semantic/typing/member.h gives them. If a side has none, nothing is known. */
void overloads_compare(struct comparison *comparison, const struct pair *outer,
                       struct call_forms older, struct call_forms newer);

#endif
