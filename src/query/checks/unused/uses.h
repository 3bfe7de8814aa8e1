/* Whether the project's code names a definition anywhere but in the definition itself. */
#ifndef MCIDX_QUERY_CHECKS_UNUSED_USES_H
#define MCIDX_QUERY_CHECKS_UNUSED_USES_H

#include "query/checks/unused/hints.h"
#include "semantic/symbols/index.h"

/* Whether it only holds a value, and so is not used by being assigned. */
bool uses_is_data(const struct symbol *symbol);

/* For certain, by an occurrence that has none of the `ignored` flags. */
bool uses_name(struct hints *hints, const struct symbol *symbol, unsigned ignored);

/* Perhaps: its name stands where the meaning cannot be told. */
bool uses_may_name(struct hints *hints, const struct symbol *symbol);

#endif
