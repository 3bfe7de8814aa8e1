/* Members that are reached through a class which has nothing to do with theirs. */
#ifndef MCIDX_QUERY_CHECKS_UNUSED_STRUCTURAL_USES_H
#define MCIDX_QUERY_CHECKS_UNUSED_STRUCTURAL_USES_H

#include "query/checks/unused/hints.h"

/* Whoever is handed something that reads or writes takes it for a whole file. */
bool structural_is_file_like(struct index *index, const struct symbol *class, const char *name);

/* Whether a schema or a form has a field of that name, which it may fill from any object. */
bool structural_is_schema_field(struct hints *hints, const char *name);

/* Whether a class may stand in for another whose member of that name may be used: it is passed off
 * as another type, or it looks like one of the project's and mypy might not notice the swap. */
bool structural_stands_in(struct hints *hints, const struct symbol *class, const char *name);

#endif
