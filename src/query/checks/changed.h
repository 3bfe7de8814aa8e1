/* The paths of changed files, as git prints them and as people type them. */
#ifndef MCIDX_QUERY_CHECKS_CHANGED_H
#define MCIDX_QUERY_CHECKS_CHANGED_H

#include "semantic/symbols/index.h"

/* Appends the paths in a list: one a line, in git's quotes or not, or with NULs between them. */
void changed_split(struct arena *arena, struct str list, struct cstr_vec *paths);

struct changed_paths {
    struct cstr_vec python;  /* relative to the root; a folder stands for the files in it */
    struct cstr_vec other;   /* as they were typed: files that are not Python, */
    struct cstr_vec foreign; /* and Python files that are outside the root */
};

/* A relative path may start from the working folder, from the project's root or, as git's do, from
 * the repository's. The index must have sources. */
struct changed_paths changed_locate(struct index *index, const char *working_folder,
                                    struct cstr_vec typed);

/* A project file that has come, gone or changed since the index was built; or NULL. */
const char *changed_since_build(struct index *index, struct cstr_vec excludes);

/* The folder that git's paths start from: the repository around `root`, or else `root`. */
const char *changed_repository(struct arena *arena, const char *root);

#endif
