/* Members that are reached through a class which has nothing to do with theirs. */
#ifndef MCIDX_QUERY_CHECKS_UNUSED_DUCKS_H
#define MCIDX_QUERY_CHECKS_UNUSED_DUCKS_H

#include "query/checks/unused/hints.h"

/* Whoever is handed something that reads or writes takes it for a whole file. */
bool duck_is_part_of_a_file(struct index *index, const struct symbol *class, const char *name);

/* Whether a schema or a form has a field of that name, which it may fill from any object. */
bool duck_is_schema_field(struct hints *hints, const char *name);

/* Whether a class may stand in for another whose member of that name may be used: it is passed off
 * as another type, or it looks like one of the project's and mypy might not notice the swap. */
bool duck_stands_in(struct hints *hints, const struct symbol *class, const char *name);

#endif
