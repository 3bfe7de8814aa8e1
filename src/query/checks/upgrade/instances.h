/* Whether a change in a class concerns what a file does with its values, which need not name it. */
#ifndef MCIDX_QUERY_CHECKS_UPGRADE_INSTANCES_H
#define MCIDX_QUERY_CHECKS_UPGRADE_INSTANCES_H

#include "query/checks/upgrade/operations.h"
#include "query/checks/upgrade/use_site.h"

/* The old class whose values a change concerns, or NULL. */
const struct symbol *instances_class(struct index *older, const struct change *change);

/* The operand is an instance of that class or of a subclass; or the class, if `is_on_class`. */
enum verdict instances_are_touched(const struct use_site *site, const struct operation *operation,
                                   bool is_on_class, const struct change *change);

/* For an argument to a parameter of that class. A TypedDict or a protocol takes values that are not
 * known by its name. */
enum verdict instances_touch_argument(struct arena *scratch, const struct syntax *argument,
                                      const struct change *change);

#endif
