/* The project around the working folder: its root, its settings, and where its index goes. */
#ifndef MCIDX_PROJECT_PROJECT_H
#define MCIDX_PROJECT_PROJECT_H

#include "base/progress.h"
#include "project/settings.h"
#include "project/walk.h"

/* A folder that has settings of its own. */
struct settled_folder {
    const char *path; /* from the root, which is itself "." */
    const struct settings *settings;
};

/* What the functions that take a project return lives until project_release(). */
struct project {
    const char *working_folder, *root; /* absolute */
    const char *package; /* in a workspace, the one that the working folder is in, from the root */
    const struct settings *settings; /* NULL until they are asked for */
    const struct walk_rules *rules;  /* likewise */
    VEC(struct settled_folder)
    settled;                        /* likewise: the root, and then the packages of a workspace */
    struct build_reporter reporter; /* for any build that is needed */
    struct arena arena;
};

/* Starts from a project that is zeroed but for its reporter. */
bool project_find(struct project *project, struct error *error);
void project_release(struct project *project);

/* The root's, with the paths that its packages exclude or ignore. NULL if any has a mistake. */
const struct settings *project_settings(struct project *project, struct error *error);

/* What is left out of the project, by its settings and by git. NULL as for the settings. */
const struct walk_rules *project_rules(struct project *project, struct error *error);

/* Whether the root is marked as a project, and so may be answered for without a cache. */
bool project_is_python(struct project *project);

/* The absolute path of a folder under the root. NULL and "." are the root itself. */
const char *project_folder(struct project *project, const char *path);

/* The absolute path of a snapshot as it was typed, or of the default index if that is NULL. */
const char *project_index_path(struct project *project, const char *snapshot);

/* An absolute path as it works from the working folder. */
const char *project_show_path(const struct project *project, const char *path);

#endif
