/* What git ignores under a folder. */
#ifndef MCIDX_PROJECT_IGNORED_H
#define MCIDX_PROJECT_IGNORED_H

#include "base/map.h"
#include "base/vec.h"

/* Zeroed, it says that git has no opinion. */
struct ignored {
    bool is_known;     /* false outside a repository, where git fails, and if it ignores the root */
    bool tracks_index; /* something in the root's .mcidx is committed or staged */
    struct map paths;  /* of files and whole folders, from the root */
    /* The folders below the root that have a cache, or a file in which mypy or mcidx may be set up.
     */
    struct cstr_vec homes;
    /* The files outside the root's own folders that decide the answer, by absolute paths. */
    struct cstr_vec rule_files;
};

/* `root` is absolute. */
struct ignored ignored_read(struct arena *arena, const char *root);

#endif
