/* The folders that a file adds to sys.path, where its text says plainly which. */
#ifndef MCIDX_PROJECT_SEARCH_PATH_H
#define MCIDX_PROJECT_SEARCH_PATH_H

#include "python/parse.h"

/* `path` is the file's, and like the result it starts at the project root, which is ".". They are
 * in the order in which Python searches them. */
struct search_path {
    struct cstr_vec before, after; /* the folders that Python has anyway */
};

struct search_path search_path_read(struct arena *arena, const struct syntax_tree *tree,
                                    const char *path);

#endif
