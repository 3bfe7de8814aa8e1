/* Opens an index of an older format, which may have outlived its cache. */
#ifndef MCIDX_SEMANTIC_SYMBOLS_MIGRATION_H
#define MCIDX_SEMANTIC_SYMBOLS_MIGRATION_H

#include "store/db.h"

bool migration_is_needed(struct db *db, int format);

/* Replaces `db`, which is open on the file at `path`, with a copy in memory that has the current
 * format. The file is not changed. */
bool migration_run(struct db *db, const char *path, int format, struct error *error);

#endif
