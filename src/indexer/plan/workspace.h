/* A private folder beside the index. It holds the lock that makes builds take turns, the next index
 * and the copies of mypy's stores. Whatever a killed build leaves there, the next one removes. */
#ifndef MCIDX_INDEXER_PLAN_WORKSPACE_H
#define MCIDX_INDEXER_PLAN_WORKSPACE_H

#include "base/arena.h"
#include "base/error.h"

struct workspace {
    const char *index_path, *path;
    bool owns_folder, is_held;
    int lock;
    struct arena arena;
};

/* Touches nothing on disk. With `owns_folder`, acquiring also makes the index's folder, and has git
 * ignore it. */
void workspace_init(struct workspace *workspace, const char *index_path, bool owns_folder);

/* Waits for any other build, and leaves the folder empty. Does nothing if it is held already. */
bool workspace_acquire(struct workspace *workspace, struct error *error);

/* The path of a file in it. */
const char *workspace_file(struct workspace *workspace, const char *name);

/* Makes a finished and synced file the index, in one step. */
bool workspace_publish(struct workspace *workspace, const char *path, struct error *error);

/* Removes the folder, if it is held. */
void workspace_release(struct workspace *workspace);

#endif
