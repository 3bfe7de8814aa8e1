/* Where what runs is not what a type checker sees: `__getattr__`, and the branches of
 * `if TYPE_CHECKING`. An owner is a module or a class. */
#ifndef MCIDX_QUERY_API_COMPARE_RUN_TIME_H
#define MCIDX_QUERY_API_COMPARE_RUN_TIME_H

#include "query/api/compare/comparison.h"

/* Whether an owner has a __getattr__, be it one that mypy skips. */
bool run_time_has_getattr(struct index *index, const struct symbol *owner);

/* Makes the removal of a name only a possible break if its new owner may still give it. */
void run_time_soften_removal(struct comparison *comparison, const struct symbol *owner,
                             const char *name, struct change *change);

/* For a pair of owners: adds what is lost though mypy never saw it, and a module's __getattr__. */
void run_time_compare_owners(struct comparison *comparison, const struct pair *owners);

/* For a pair of definitions at a module's name: adds that only type checkers see it now. */
void run_time_compare_name(struct comparison *comparison, const struct pair *pair);

#endif
