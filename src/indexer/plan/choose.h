/* Chooses one entry for each module from the pile that past runs of mypy have left. */
#ifndef MCIDX_INDEXER_PLAN_CHOOSE_H
#define MCIDX_INDEXER_PLAN_CHOOSE_H

#include "indexer/plan/candidate.h"

/* Sorts by Python version and module, gives a reason to each candidate that another supersedes, and
 * sets `is_behind`. One that has a reason already does not compete. One that cannot be read does,
 * so that an older copy never answers in its place. Relative paths start at `base`. */
void choose_entries(struct candidates candidates, const char *base);

/* Sets `is_changed` in each live entry, a library's too. */
void find_changed_sources(struct candidates candidates, const char *base);

#endif
