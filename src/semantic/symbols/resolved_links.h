/* Stores where the resolver ends for the few links that SQL cannot follow in one plain step, so
 * that the view `cross_refs` agrees with `resolve`. Errors are left in the db. */
#ifndef MCIDX_SEMANTIC_SYMBOLS_RESOLVED_LINKS_H
#define MCIDX_SEMANTIC_SYMBOLS_RESOLVED_LINKS_H

#include "store/db.h"

/* These need every binding written, and the late indexes. */
void resolved_links_find_all(struct db *db);

struct resolved_link_target {
    const char *python_version;
    int64_t id; /* of a term */
};

struct resolved_link_targets {
    VEC_OF(struct resolved_link_target);
};

/* The same, for one who knows that all other targets are plain. It sorts `targets`. */
void resolved_links_find_among(struct db *db, struct resolved_link_targets targets);

struct changed_module {
    const char *name, *python_version;
};

struct changed_modules {
    VEC_OF(struct changed_module);
};

/* After an update that added, replaced or removed the bindings of these modules. */
void resolved_links_update(struct db *db, struct changed_modules modules);

#endif
