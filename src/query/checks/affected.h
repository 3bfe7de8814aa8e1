/* The files that a change can reach: all that load a changed file, directly or not. */
#ifndef MCIDX_QUERY_CHECKS_AFFECTED_H
#define MCIDX_QUERY_CHECKS_AFFECTED_H

#include "project/outside/outside.h"
#include "query/checks/loads.h"

struct affected_file {
    const char *path; /* relative to the root */
    bool is_test;
};

struct affected_answer {
    VEC(struct affected_file) files; /* by path, the changed ones among them */
    struct cstr_vec unreached; /* changed paths that are no project files, and that none loads */
    struct cstr_vec blind;     /* files left out that import a name of which nothing is known */
};

/* `changed` has the paths of Python files, relative to the root. They need not exist. A file that
 * could not be read in full counts as changed, since it may import anything. */
struct affected_answer affected_find(struct index *index, const struct outside *outside,
                                     struct cstr_vec changed);

#endif
