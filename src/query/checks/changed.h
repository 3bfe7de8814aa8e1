/* The paths of changed files, as git prints them and as people type them. */
#ifndef MCIDX_QUERY_CHECKS_CHANGED_H
#define MCIDX_QUERY_CHECKS_CHANGED_H

#include "semantic/symbols/index.h"

/* Appends the paths in a list: one a line, in git's quotes or not, or with NULs between them. */
void changed_split(struct arena *arena, struct str list, struct cstr_vec *paths);

struct changed_paths {
    struct cstr_vec python; /* relative to the root; a folder stands for the files in it */
    struct cstr_vec
        other; /* likewise: files that are not Python, and folders without project files */
    struct cstr_vec foreign; /* as they were typed: what is outside the root */
};

/* A relative path may start from the working folder, from the project's root or, as git's do, from
 * the repository's. The index must have sources. `others` has the files that are not Python. */
struct changed_paths changed_locate(struct index *index, const char *working_folder,
                                    struct cstr_vec typed, struct cstr_vec others);

/* The folder that git's paths start from: the repository around `root`, or else `root`. */
const char *changed_repository(struct arena *arena, const char *root);

#endif
