/* Matches up the type variables of two signatures. An old one stands for itself, and a new one for
 * whatever the old calls pass in its place. */
#ifndef MCIDX_QUERY_API_COMPARE_VARIABLES_H
#define MCIDX_QUERY_API_COMPARE_VARIABLES_H

#include "query/api/compare/call.h"

/* Extends the scopes of a fit whose shifts are known. */
void variables_match(struct comparison *comparison, struct call_fit *fit);

/* Adds a change for each new variable whose bound is not what the old calls pass. */
void variables_compare_bounds(struct comparison *comparison, const struct call_fit *fit);

#endif
