/* How a source builds its __all__, by the idioms of the typing specification. */
#ifndef MCIDX_PYTHON_BINDER_ALL_LIST_H
#define MCIDX_PYTHON_BINDER_ALL_LIST_H

#include "python/binder/imports.h"

/* See semantic/symbols/written.h. */
struct all_change {
    enum all_step_kind kind;
    struct cstr_vec names;
};

struct all_changes {
    VEC_OF(struct all_change);
};

/* Of branches that may each run, every one adds its names, and none clears the list. `platform` is
 * the one that mypy assumed, or NULL. */
struct all_changes all_list_read(struct arena *arena, const struct syntax_tree *tree,
                                 struct importer importer, const char *python_version,
                                 const char *platform);

#endif
