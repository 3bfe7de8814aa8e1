/* The Python files of a commit. All paths are from `root`, which is inside a repository. */
#ifndef MCIDX_PROJECT_HISTORY_H
#define MCIDX_PROJECT_HISTORY_H

#include "base/error.h"
#include "base/str.h"
#include "base/vec.h"

struct blob {
    const char *path, *id;
    struct str content; /* once history_read() has filled it in */
};

struct blobs {
    VEC_OF(struct blob);
};

/* Those of the commit at which HEAD's history left `revision`. */
bool history_list(struct arena *arena, const char *root, const char *revision, struct blobs *blobs,
                  struct error *error);

bool history_read(struct arena *arena, const char *root, struct blobs blobs, struct error *error);

/* Whether a blob is surely this content. Git itself is not asked, as it would run the checkout's
 * filters. */
bool history_is_same(const struct blob *blob, struct str content);

#endif
