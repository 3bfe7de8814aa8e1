/* What the files beside a project's own say of its code: packaging, deployment, templates, and
 * Python that is excluded. Most are read as text, for the names in them, so a format need not be
 * known to count. */
#ifndef MCIDX_PROJECT_OUTSIDE_OUTSIDE_H
#define MCIDX_PROJECT_OUTSIDE_OUTSIDE_H

#include "project/walk.h"

struct outside {
    struct cstr_vec names;        /* dotted, such as app.main.cli or tool.py */
    struct cstr_vec entry_points; /* whoever loads one may look inside it */
    struct cstr_vec test_plugins; /* modules that pytest loads before any test */
    struct cstr_vec words;        /* of templates, and of code that is in no project file */

    /* Patterns that pytest's configuration has for the names of tests. */
    struct cstr_vec test_files, test_definitions;

    /* The imports of excluded files: a path and a dotted name for each, at the same position. */
    struct cstr_vec importers, imported;

    struct cstr_vec problems; /* a message for each file that should count and cannot be read */
};

enum outside_extent {
    OUTSIDE_LOADS, /* only what says which files are loaded: settings and imports */
    OUTSIDE_ALL,
};

/* Looks in the folders of `walk`, in those of CI, and at the Python files that `excludes` hides. */
struct outside outside_read(struct arena *arena, const struct walk *walk, struct cstr_vec excludes,
                            enum outside_extent extent);

#endif
