/* What a class or a module contains. */
#ifndef MCIDX_QUERY_MEMBERS_H
#define MCIDX_QUERY_MEMBERS_H

#include "query/index.h"

/* A class's own entries and then, ancestor by ancestor, those that it inherits. `object`'s are left
 * out, and so is all that is synthetic. */
struct symbols members_with_inherited(struct index *index, const struct symbol *class);

/* A class's own entries; or a module's definitions and deliberate exports. */
struct symbols members_own(struct index *index, const struct symbol *owner);

#endif
