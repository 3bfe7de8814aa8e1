/* Runs numbered tasks on libuv threads, and hands their results over in order, so that the number
 * of threads never shows in the outcome. */
#ifndef MCIDX_BASE_POOL_H
#define MCIDX_BASE_POOL_H

#include "base/error.h"
#include "base/task.h"

#include <stddef.h>

enum {
    POOL_MAX_THREADS = 64,
    /* With a consumer, a task starts only when the task this many before it has been consumed,
     * so results can share slots: `task % POOL_WINDOW`. */
    POOL_WINDOW = 256,
    /* Nor does one start while the results that wait for the consumer hold more than this. */
    POOL_WAITING_BYTES = 32 << 20,
};

struct pool_work {
    size_t task_count;
    size_t thread_count;
    void *context;
    /* Runs on a worker. No two running tasks have the same `thread` number. Returns the bytes that
     * its result holds. */
    size_t (*produce)(void *context, size_t task, size_t thread);
    /* Optional. Runs on whichever worker is free, for one task at a time, so that the threads never
     * outnumber the cores. Returning false drops the remaining tasks. */
    bool (*consume)(void *context, size_t task, struct error *error);
    /* Optional. The caller runs it in place of the last worker, before anything is consumed. */
    struct meanwhile prepare;
};

/* Returns when every thread has ended. */
bool pool_run(const struct pool_work *work, struct error *error);

/* For light tasks without a consumer: the caller does its share, and so all of them if there is one
 * core, or no thread to be had, or a `thread_count` below two. It joins in after `prepare`. */
void pool_share(const struct pool_work *work);

#endif
