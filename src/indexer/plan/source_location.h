/* Where an entry's source is, or should be, on this machine. */
#ifndef MCIDX_INDEXER_PLAN_SOURCE_LOCATION_H
#define MCIDX_INDEXER_PLAN_SOURCE_LOCATION_H

#include "indexer/plan/ledger.h"

struct source_location {
    struct ledger_entry *facts;
    const char *path;       /* absolute, and without dots */
    const char *last_seen;  /* where an earlier build found it, if that was not in its place */
    size_t own_len;         /* of the module's own part, such as a/b/c.py, which ends the path */
    bool is_there, is_gone; /* neither, if it could not be looked at */
    bool is_inside;         /* of the project's folder */
};

struct locations {
    VEC_OF(struct source_location);
};

/* The folder that mypy found the module in, as mypy wrote it: empty, or ending in a slash. */
static inline struct str source_location_written_root(const struct source_location *location) {
    return (struct str){location->facts->path, strlen(location->facts->path) - location->own_len};
}

/* Sets the path, and looks whether it is there. */
void source_location_move(struct source_location *location, const char *path);

/* Whether it is a project's file that is there. A namespace package, a mere folder, is not. */
bool source_location_is_project_file(const struct source_location *location);

#endif
