#include "base/pool.h"

#include <stdatomic.h>
#include <uv.h>

struct pool {
    const struct pool_work *work;
    struct error *error; /* for the thread that consumes */
    uv_mutex_t mutex;    /* guards the rest */
    uv_cond_t has_room;
    size_t started, consumed;
    bool is_ready[POOL_WINDOW];
    size_t bytes[POOL_WINDOW], waiting_bytes;
    bool is_consuming, is_cancelled;
};

struct worker {
    struct pool *pool;
    size_t number;
    struct task task;
};

static bool has_tasks(const struct pool *pool) {
    return !pool->is_cancelled && pool->started < pool->work->task_count;
}

static bool has_room(const struct pool *pool) {
    return !pool->work->consume || (pool->started < pool->consumed + POOL_WINDOW &&
                                    pool->waiting_bytes <= POOL_WAITING_BYTES);
}

static bool may_consume(const struct pool *pool) {
    return pool->work->consume && !pool->is_cancelled && !pool->is_consuming &&
           pool->is_ready[pool->consumed % POOL_WINDOW];
}

/* These two are called with the mutex, and let go of it while they work. */
static void produce_next(struct pool *pool, size_t thread) {
    size_t task = pool->started++;
    uv_mutex_unlock(&pool->mutex);
    size_t bytes = pool->work->produce(pool->work->context, task, thread);
    uv_mutex_lock(&pool->mutex);
    pool->is_ready[task % POOL_WINDOW] = true;
    pool->bytes[task % POOL_WINDOW] = bytes;
    pool->waiting_bytes += bytes;
}

static void consume_next(struct pool *pool) {
    size_t task = pool->consumed;
    pool->is_consuming = true;
    uv_mutex_unlock(&pool->mutex);
    bool ok = pool->work->consume(pool->work->context, task, pool->error);
    uv_mutex_lock(&pool->mutex);
    pool->is_consuming = false;
    pool->is_cancelled |= !ok;
    pool->is_ready[task % POOL_WINDOW] = false;
    pool->waiting_bytes -= pool->bytes[task % POOL_WINDOW];
    pool->consumed++;
    /* Waking the others for every task would cost the consumer more than the task does. */
    if (!ok || pool->started - pool->consumed <= POOL_WINDOW * 3 / 4)
        uv_cond_broadcast(&pool->has_room);
}

/* Consuming is the one serial stage, so it comes first. A thread may leave results behind, because
 * the one that is making or consuming an earlier result will come to them. */
static void run_worker(void *argument) {
    const struct worker *worker = argument;
    struct pool *pool = worker->pool;
    uv_mutex_lock(&pool->mutex);
    while (may_consume(pool) || has_tasks(pool)) {
        if (may_consume(pool))
            consume_next(pool);
        else if (has_room(pool))
            produce_next(pool, worker->number);
        else
            uv_cond_wait(&pool->has_room, &pool->mutex);
    }
    uv_mutex_unlock(&pool->mutex);
}

static void cancel(struct pool *pool) {
    uv_mutex_lock(&pool->mutex);
    pool->is_cancelled = true;
    uv_cond_broadcast(&pool->has_room);
    uv_mutex_unlock(&pool->mutex);
}

/* If the caller `waits` from then on, the last takes its place. Gives an errno, or 0. */
static int start_workers(struct pool *pool, struct worker *workers, size_t *running, size_t wanted,
                         bool waits) {
    int status = 0;
    while (!status && *running < wanted) {
        struct worker *worker = &workers[*running];
        *worker = (struct worker){.pool = pool, .number = *running};
        if (waits && *running + 1 == wanted)
            status = task_start_in_place(&worker->task, run_worker, worker);
        else
            status = task_start(&worker->task, run_worker, worker);
        *running += !status;
    }
    return status;
}

static void end_preparing(struct pool *pool) {
    uv_mutex_lock(&pool->mutex);
    pool->is_consuming = false;
    uv_mutex_unlock(&pool->mutex);
}

bool pool_run(const struct pool_work *work, struct error *error) {
    struct pool pool = {work, error};
    if (uv_mutex_init(&pool.mutex) || uv_cond_init(&pool.has_room))
        return error_set(error, "cannot set up threads");

    struct worker workers[POOL_MAX_THREADS];
    size_t running = 0,
           wanted = work->thread_count < work->task_count ? work->thread_count : work->task_count;
    int status = 0;
    if (work->prepare.run) {
        pool.is_consuming = true;
        status =
            start_workers(&pool, workers, &running, wanted - (wanted == work->thread_count), false);
        meanwhile_run(work->prepare);
        end_preparing(&pool);
    }
    /* Those that had no task left may have ended, with results still to be consumed. */
    if (!status)
        status =
            start_workers(&pool, workers, &running, work->prepare.run ? running + 1 : wanted, true);
    if (status)
        cancel(&pool);

    while (running > 0)
        task_finish(&workers[--running].task);
    uv_cond_destroy(&pool.has_room);
    uv_mutex_destroy(&pool.mutex);
    return status ? error_set_errno(error, status, "cannot start a thread") : !pool.is_cancelled;
}

struct sharer {
    const struct pool_work *work;
    atomic_size_t *next_task;
    size_t number;
    struct task task;
};

static void do_share(void *context) {
    const struct sharer *sharer = context;
    const struct pool_work *work = sharer->work;
    for (size_t task; (task = (*sharer->next_task)++) < work->task_count;)
        work->produce(work->context, task, sharer->number);
}

void pool_share(const struct pool_work *work) {
    atomic_size_t next_task = 0;
    struct sharer sharers[POOL_MAX_THREADS] = {{work, &next_task}};
    size_t count = 1, cores = work->thread_count > 1 ? task_core_count() : 1;
    for (; count < work->thread_count && count < cores; count++) {
        sharers[count] = (struct sharer){work, &next_task, count};
        task_start(&sharers[count].task, do_share, &sharers[count]);
    }
    meanwhile_run(work->prepare);
    do_share(&sharers[0]);
    while (count > 1)
        task_finish(&sharers[--count].task);
}
