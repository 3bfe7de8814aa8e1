/* Notes where the links of a new index lead while it is written, to tell which may need a resolved
 * link. Nearly all lead straight to a definition, and asking SQLite about each would hold the
 * writer up. A zeroed struct is empty. */
#ifndef MCIDX_INDEXER_LINKS_H
#define MCIDX_INDEXER_LINKS_H

#include "indexer/id_table.h"
#include "indexer/rows/rows.h"
#include "semantic/symbols/resolved_links.h"

struct links {
    struct arena arena;
    const char *python_version; /* the one in hand, which the next three are of */
    struct id_table plain, linked;
    VEC(struct link) targets;
    struct resolved_link_targets unexplained;
};

/* A version's modules come together. `python_version` must outlive `links`. */
void links_add_module(struct links *links, const char *python_version, const char *module);

/* Of the module that was added last. `target_id` is that of the row's target, if it has one. */
void links_add_binding(struct links *links, const struct binding_row *row, int64_t target_id);

/* The targets that are neither a module nor a definition at the top of one. */
struct resolved_link_targets links_unexplained(struct links *links);

void links_release(struct links *links);

#endif
