/* Carries out a plan in a draft, which nobody else sees. */
#ifndef MCIDX_INDEXER_APPLY_H
#define MCIDX_INDEXER_APPLY_H

#include "indexer/sources/source_plan.h"

/* `decoded` counts the modules that were read. It takes the source plan, unless that has been done.
 */
bool plan_apply(struct plan *plan, struct source_plan *source_plan, struct draft draft,
                size_t *decoded, struct error *error);

#endif
