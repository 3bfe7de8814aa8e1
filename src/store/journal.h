/* Puts an overlay's pages into the index itself, all or none.
 *
 * The old pages first go to a rollback journal in SQLite's own format, so after a kill no SQLite
 * program takes the file for whole. mcidx's readers hold a shared flock(), and others SQLite's
 * lock. A writer waits for neither: it leaves the file to them. */
#ifndef MCIDX_STORE_JOURNAL_H
#define MCIDX_STORE_JOURNAL_H

#include "store/overlay.h"

enum journal_outcome {
    JOURNAL_FAILED, /* the index is as it was, or will be when it is next opened */
    JOURNAL_COMMITTED,
    JOURNAL_DECLINED, /* nothing was written: the file is being read, or is not ours alone */
};

enum journal_outcome journal_commit(const char *index_path, const struct overlay *overlay,
                                    struct error *error);

/* Undoes what a killed commit left, and keeps commits out until the descriptor that it returns is
 * closed. Returns -1 if it fails. */
int journal_hold(const char *index_path, struct error *error);

#endif
