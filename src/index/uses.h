/* Fills the `usage` table from the records that mypy writes with --cache-fine-grained. */
#ifndef MCIDX_INDEX_USES_H
#define MCIDX_INDEX_USES_H

#include "index/plan.h"
#include "index/writer.h"

struct folder_uses {
    const char *python_version;
    enum uses_state state;
};

struct uses_states {
    VEC_OF(struct folder_uses);
};

/* Replaces all rows, because a change anywhere can change what a name resolves to. Every module and
 * entry must be in the db by now. A record that cannot be read becomes a fact of its snapshot's
 * candidate. */
struct uses_states uses_write(struct plan *plan, struct db *db, struct writer *writer);

#endif
