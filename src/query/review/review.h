/* Which definitions differ from a commit's, and which uses no longer fit them. */
#ifndef MCIDX_QUERY_REVIEW_REVIEW_H
#define MCIDX_QUERY_REVIEW_REVIEW_H

#include "semantic/symbols/files.h"

enum revision_kind { REVISION_ADDED, REVISION_REMOVED, REVISION_SIGNATURE, REVISION_BODY };

struct misfit {
    const char *path; /* from the root */
    int line;
    bool is_certain;
    const char *reason;
};

struct revision {
    const char *fullname;
    enum kind kind;
    const char *path;
    int line; /* in the old file, for what is removed */
    enum revision_kind change;
    VEC(struct misfit) misfits; /* the certain first, and then by place */
};

struct revisions {
    VEC_OF(struct revision);
};

/* By path and line, in the index's arena. The index must be up to date with the files. */
bool review_since(struct index *index, const char *revision, struct revisions *revisions,
                  struct error *error);

#endif
