/* Where an entry's source is, or should be, on this machine. */
#ifndef MCIDX_INDEXER_PLAN_SPOT_H
#define MCIDX_INDEXER_PLAN_SPOT_H

#include "indexer/plan/ledger.h"

struct spot {
    struct facts *facts;
    const char *path;       /* absolute, and without dots */
    const char *last_seen;  /* where an earlier build found it, if that was not in its place */
    size_t own_len;         /* of the module's own part, such as a/b/c.py, which ends the path */
    bool is_there, is_gone; /* neither, if it could not be looked at */
    bool is_inside;         /* of the project's folder */
};

struct spots {
    VEC_OF(struct spot);
};

/* The folder that mypy found the module in, as mypy wrote it: empty, or ending in a slash. */
static inline struct str spot_written_root(const struct spot *spot) {
    return (struct str){spot->facts->path, strlen(spot->facts->path) - spot->own_len};
}

/* Sets the path, and looks whether it is there. */
void spot_move(struct spot *spot, const char *path);

/* Whether it is a project's file that is there. A namespace package, a mere folder, is not. */
bool spot_is_project_file(const struct spot *spot);

#endif
