/* The second half of a build: reads sources on worker threads, and stores what they say. */
#ifndef MCIDX_INDEXER_SOURCES_SOURCES_H
#define MCIDX_INDEXER_SOURCES_SOURCES_H

#include "indexer/sources/source_plan.h"
#include "indexer/writer.h"

/* Before the plan's modules are written: removes the unchecked files that they will replace. */
void sources_make_room(const struct plan *plan, struct source_plan *source_plan, struct db *db);

/* Forgets all that came from a module's source, but for what it offered to others. */
void sources_forget(struct source_plan *source_plan, struct db *db, int64_t module_id);

/* What is left to do for the declarations, and adds nothing that a worker looks at. */
typedef void finish_declarations(struct plan *plan, struct writer *writer);

/* After they are: carries out the source plan. The writer does `finish` first,
 * while the workers start to read, so they have only the early indexes. */
bool sources_update(const struct source_plan *source_plan, struct plan *plan, struct draft draft,
                    struct writer *writer, finish_declarations *finish, struct error *error);

#endif
