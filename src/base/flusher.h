/* Syncs a file again and again on a thread of its own while the file is being written, so that the
 * last sync has little left to wait for. */
#ifndef MCIDX_BASE_FLUSHER_H
#define MCIDX_BASE_FLUSHER_H

#include "base/error.h"

#include <uv.h>

struct flusher {
    int file;
    uv_thread_t thread;
    uv_mutex_t mutex;
    uv_cond_t wake;
    bool is_stopping;
    int problem; /* an errno value. The kernel reports a failed write only once, so it is kept. */
};

/* Creates the file, empty. After success, call flusher_finish(). */
bool flusher_start(struct flusher *flusher, const char *path, struct error *error);

/* Takes away the file's write permissions, and returns when all of it is on disk. */
bool flusher_finish(struct flusher *flusher, struct error *error);

#endif
