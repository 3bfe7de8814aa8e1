/* Where mypy's declarations are behind the sources. Paths are as the index has them. */
#ifndef MCIDX_QUERY_FRESHNESS_STALE_H
#define MCIDX_QUERY_FRESHNESS_STALE_H

#include "semantic/symbols/index.h"

/* The project files that had changed since mypy ran when the index was last built. */
struct cstr_vec stale_files(struct index *index);

struct unchecked_file {
    const char *path;
    const char *module; /* the name that it has in the package */
};

struct stale_package {
    struct cstr_vec changed;         /* also those outside it that define what it exports */
    struct cstr_vec changed_imports; /* any changed project file that it imports, at any distance */
    bool has_checked_module;
    VEC(struct unchecked_file) unchecked; /* public project files in its folder */
    bool is_hidden_from_mypy; /* an edit kept a file's size and second, which is all that mypy sees
                               */
};

/* A snapshot tells what it saw when it was built. With `looks_now`, for a default index, the
 * sources are looked at too: nothing watches those of a library. */
struct stale_package stale_in_package(struct index *index, const char *package, bool looks_now);

/* If the package is changed or unchecked in the index's version of Python, turns to one in which it
 * is neither, and which has no less of it. Returns whether it did. */
bool stale_avoid(struct index *index, const char *package, bool looks_now);

#endif
