/* For sched_getaffinity(). */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "base/pool.h"

#include <sched.h>
#include <unistd.h>
#include <uv.h>

/* Room for the decoders at their nesting limit, with the sanitizers' larger frames. */
enum { STACK_SIZE = 16 << 20 };

struct pool {
    const struct pool_work *work;
    uv_mutex_t mutex; /* guards the rest */
    uv_cond_t has_room, has_result;
    size_t started, consumed;
    bool is_ready[POOL_WINDOW];
    size_t bytes[POOL_WINDOW], waiting_bytes;
    bool is_cancelled;
};

struct worker {
    struct pool *pool;
    size_t number;
    uv_thread_t thread;
};

size_t pool_core_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

static bool has_tasks(const struct pool *pool) {
    return !pool->is_cancelled && pool->started < pool->work->task_count;
}

static void run_worker(void *argument) {
    const struct worker *worker = argument;
    struct pool *pool = worker->pool;
    uv_mutex_lock(&pool->mutex);
    while (has_tasks(pool)) {
        if (pool->work->consume && (pool->started == pool->consumed + POOL_WINDOW ||
                                    pool->waiting_bytes > POOL_WAITING_BYTES)) {
            uv_cond_wait(&pool->has_room, &pool->mutex);
            continue;
        }
        size_t task = pool->started++;
        uv_mutex_unlock(&pool->mutex);
        size_t bytes = pool->work->produce(pool->work->context, task, worker->number);
        uv_mutex_lock(&pool->mutex);
        pool->is_ready[task % POOL_WINDOW] = true;
        pool->bytes[task % POOL_WINDOW] = bytes;
        pool->waiting_bytes += bytes;
        if (task == pool->consumed)
            uv_cond_signal(&pool->has_result);
    }
    uv_mutex_unlock(&pool->mutex);
}

static bool consume_all(struct pool *pool, struct error *error) {
    for (size_t task = 0; task < pool->work->task_count; task++) {
        uv_mutex_lock(&pool->mutex);
        while (!pool->is_ready[task % POOL_WINDOW])
            uv_cond_wait(&pool->has_result, &pool->mutex);
        uv_mutex_unlock(&pool->mutex);
        if (!pool->work->consume(pool->work->context, task, error))
            return false;
        uv_mutex_lock(&pool->mutex);
        pool->is_ready[task % POOL_WINDOW] = false;
        pool->waiting_bytes -= pool->bytes[task % POOL_WINDOW];
        pool->consumed++;
        /* Waking the workers for every task would cost the consumer more than the task does. */
        if (pool->started - pool->consumed <= POOL_WINDOW * 3 / 4)
            uv_cond_broadcast(&pool->has_room);
        uv_mutex_unlock(&pool->mutex);
    }
    return true;
}

static void cancel(struct pool *pool) {
    uv_mutex_lock(&pool->mutex);
    pool->is_cancelled = true;
    uv_cond_broadcast(&pool->has_room);
    uv_mutex_unlock(&pool->mutex);
}

bool pool_run(const struct pool_work *work, struct error *error) {
    struct pool pool = {.work = work};
    if (uv_mutex_init(&pool.mutex) || uv_cond_init(&pool.has_room) ||
        uv_cond_init(&pool.has_result))
        return error_set(error, "cannot set up threads");

    const uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, STACK_SIZE};
    struct worker workers[POOL_MAX_THREADS];
    size_t running = 0;
    bool ok = true;
    while (ok && running < work->thread_count && running < work->task_count) {
        struct worker *worker = &workers[running];
        *worker = (struct worker){.pool = &pool, .number = running};
        int status = uv_thread_create_ex(&worker->thread, &options, run_worker, worker);
        ok = status == 0 || error_set_errno(error, -status, "cannot start a thread");
        running += ok;
    }
    if (ok && work->consume)
        ok = consume_all(&pool, error);
    if (!ok)
        cancel(&pool);

    while (running > 0)
        uv_thread_join(&workers[--running].thread);
    uv_cond_destroy(&pool.has_result);
    uv_cond_destroy(&pool.has_room);
    uv_mutex_destroy(&pool.mutex);
    return ok;
}
