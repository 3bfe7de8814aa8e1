/* The project's classes as they are now, for the changes that bind subclasses. A class's bases may
 * be in any file, so all are gathered before any is judged. */
#ifndef MCIDX_QUERY_CHECKS_UPGRADE_HEIRS_H
#define MCIDX_QUERY_CHECKS_UPGRADE_HEIRS_H

#include "query/checks/upgrade/used.h"
#include "semantic/infer/infer.h"

/* Start from {older, arena}. */
struct heirs {
    struct index *older;
    struct arena *arena;
    VEC(struct change *) changes;
    struct map watched; /* the names of the members that those are about */
    VEC(struct heir *) classes;
    struct map classes_by_name;
    struct map members; /* the places of the watched ones, by fullname */
};

/* All changes are watched before any occurrence is noticed. */
void heirs_watch(struct heirs *heirs, struct change *change);
void heirs_notice(struct heirs *heirs, const char *path, const struct occurrence *use);

/* Adds the places to the changes. */
void heirs_touch(struct heirs *heirs);

#endif
