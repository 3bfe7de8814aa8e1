/* Where a project's libraries are installed, for those that no cache describes. Nothing is run to
 * find out. Once they are found, any thread may ask. */
#ifndef MCIDX_PROJECT_LIBRARIES_H
#define MCIDX_PROJECT_LIBRARIES_H

#include "base/str.h"
#include "base/vec.h"

struct libraries {
    const char
        *typeshed; /* the stubs of the standard library; NULL if they are not needed or not found */
    struct cstr_vec folders;    /* each a site-packages, in the order of the search */
    const char *python_version; /* of the first, if its path says; or NULL */
};

/* `known` has the paths of the files that a cache took from libraries. */
struct libraries libraries_find(struct arena *arena, const char *root, struct cstr_vec known,
                                bool needs_typeshed);

struct library_file {
    const char *module;
    const char *path; /* absolute; NULL for a folder without __init__.py */
    bool is_package, is_stub, is_standard;
};

/* NULL if no library has a module of that name. */
const struct library_file *libraries_locate(const struct libraries *libraries, struct arena *arena,
                                            struct str module);

#endif
