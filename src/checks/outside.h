/* What a project's other files say of its Python code: packaging, deployment and templates. They
 * are read as text, for the names in them, so a format need not be known to count. */
#ifndef MCIDX_CHECKS_OUTSIDE_H
#define MCIDX_CHECKS_OUTSIDE_H

#include "base/error.h"
#include "base/map.h"
#include "base/vec.h"

struct outside {
    struct cstr_vec names;        /* dotted, such as app.main.cli or tool.py */
    struct cstr_vec entry_points; /* whoever loads one may look inside it */
    struct cstr_vec test_plugins; /* modules that pytest loads before any test */
    struct map words;             /* of templates, and of code that is in no project file */

    /* Patterns that pytest's configuration has for the names of tests. */
    struct cstr_vec test_files, test_definitions;
};

enum outside_extent { OUTSIDE_SETTINGS, OUTSIDE_ALL };

/* Looks in the folders that hold the project's files, and in those of CI. Fails at a file that
 * should count and cannot be read. */
bool outside_read(struct arena *arena, const char *root, struct cstr_vec excludes,
                  enum outside_extent extent, struct outside *outside, struct error *error);

#endif
