/* The files that a change can reach: all that load a changed file, directly or not. What cannot be
 * followed is taken to be reached. */
#ifndef MCIDX_QUERY_CHECKS_AFFECTED_H
#define MCIDX_QUERY_CHECKS_AFFECTED_H

#include "project/outside/outside.h"
#include "query/checks/changed.h"

struct affected_question {
    struct outside outside;
    struct changed_paths changed;
    struct cstr_vec harmless; /* patterns for the paths whose change reaches nothing */
};

struct affected_file {
    const char *path; /* relative to the root */
    bool is_test;
};

/* A place from which code is reached in a way that cannot be followed. */
struct opaque_place {
    const char *path;
    int line;
};

struct affected_answer {
    VEC(struct affected_file) files; /* by path, the changed ones among them */
    bool knows_tests;                /* the project has any */
    struct cstr_vec unplaced;        /* the changed paths that select every test */
    struct cstr_vec unreached; /* changed paths that are no project files, and that none loads */
    VEC(struct opaque_place) opaque; /* those that added a file to the answer */
};

/* A file that could not be read in full counts as changed, since it may import anything. */
struct affected_answer affected_find(struct index *index, struct affected_question *question);

#endif
