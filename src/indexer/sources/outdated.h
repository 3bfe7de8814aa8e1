/* A file that is newer than its record wins. This finds the entries of a record that its source no
 * longer bears out. Marked, they are passed over, and the source describes those names instead. */
#ifndef MCIDX_INDEXER_SOURCES_OUTDATED_H
#define MCIDX_INDEXER_SOURCES_OUTDATED_H

#include "python/parse.h"
#include "semantic/symbols/index.h"

struct mark_row {
    int64_t binding_id;
    unsigned flags; /* BINDING_OUTDATED or BINDING_GROWN */
};

struct mark_rows {
    VEC_OF(struct mark_row);
};

/* `index` hides what is unchecked, and nothing else. `tree` is the module's source if that has
 * changed, or NULL. With `knows_more_bases`, a base that mypy skipped may be in another source. */
struct mark_rows outdated_find(struct arena *arena, struct index *index, int64_t module_id,
                               const struct syntax_tree *tree, bool knows_more_bases);

#endif
