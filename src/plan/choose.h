/* Chooses one entry for each module from the pile that past runs of mypy have left. */
#ifndef MCIDX_PLAN_CHOOSE_H
#define MCIDX_PLAN_CHOOSE_H

#include "plan/candidate.h"

/* Sorts by Python version and module, and gives a reason to each candidate that a newer one
 * supersedes. One that has a reason already does not compete. One that cannot be read does, so that
 * an older copy never answers in its place. */
void choose_newest(struct candidates candidates, struct arena *arena);

#endif
