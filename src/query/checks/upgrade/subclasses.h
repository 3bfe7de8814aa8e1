/* The project's classes as they are now, for the changes that bind subclasses. A class's bases may
 * be in any file, so all are gathered before any is judged. */
#ifndef MCIDX_QUERY_CHECKS_UPGRADE_SUBCLASSES_H
#define MCIDX_QUERY_CHECKS_UPGRADE_SUBCLASSES_H

#include "query/checks/upgrade/used.h"
#include "semantic/infer/infer.h"

/* Start from {older, arena}. */
struct subclasses {
    struct index *older;
    struct arena *arena;
    VEC(struct change *) changes;
    struct map watched; /* the names of the members that those are about */
    VEC(struct subclass *) classes;
    struct map classes_by_name;
    struct map members; /* the places of the watched ones, by fullname */
};

/* All changes are watched before any occurrence is noticed. */
void subclasses_watch(struct subclasses *subclasses, struct change *change);
void subclasses_notice(struct subclasses *subclasses, const char *path,
                       const struct occurrence *use);

/* Adds the places to the changes. */
void subclasses_touch(struct subclasses *subclasses);

#endif
