/* Finds the project's files: the .py and .pyi files under its root. It does not enter what is
 * hidden, excluded by the settings, installed (an environment, node_modules), built (build and dist
 * at the root) or another repository's. It follows no link to a folder. */
#ifndef MCIDX_PROJECT_WALK_H
#define MCIDX_PROJECT_WALK_H

#include "base/vec.h"

#include <stdint.h>
#include <sys/stat.h>

/* At the root. It says what to exclude. */
#define SETTINGS_FILE "mcidx.ini"

struct walked {
    const char *path;    /* relative to the root, which is itself "." */
    uint64_t stamp;      /* file_stamp(), taken before anything was read */
    const char *problem; /* why it could not be listed or looked at, or NULL */
};

struct walk {
    const char *root;
    VEC(struct walked) files;   /* by path */
    VEC(struct walked) folders; /* each whose content was looked at */
    uint64_t settings_stamp;    /* 0 if there is no such file */
    bool is_settled;            /* any further change will change a stamp */
};

/* Each of `excludes` is a path from the root, or a pattern for one in which * matches anything. */
struct walk walk_project(struct arena *arena, const char *root, struct cstr_vec excludes);

/* A walk that does not enter the root, and only stamps it. */
struct walk walk_nothing(struct arena *arena, const char *root);

/* Also stamps a folder under the root that the walk did not enter. */
void walk_add_folder(struct walk *walk, struct arena *arena, const char *path);

/* Whether the walk would leave out a relative path for its name alone. The file need not exist. */
bool walk_leaves_out(const char *path, struct cstr_vec excludes);

/* Whether a name ends in .py or .pyi. */
bool walk_is_python(const char *path);

#endif
