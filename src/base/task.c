/* For the calls about a thread's cores. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "base/task.h"

#include <sched.h>
#include <unistd.h>

size_t task_core_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

/* Linux may run a new thread and its maker in turns for milliseconds, longer than many tasks take,
 * while another core is idle. Whichever of them runs first moves the new one, and leaves it free.
 */
#ifdef __linux__
static int own_core(void) {
    return sched_getcpu();
}

static void move_off(uv_thread_t thread, int core) {
    cpu_set_t allowed;
    if (core < 0 || sched_getaffinity(getpid(), sizeof allowed, &allowed) != 0)
        return;
    cpu_set_t others = allowed;
    CPU_CLR((size_t)core, &others);
    if (pthread_setaffinity_np(thread, sizeof others, &others) == 0)
        pthread_setaffinity_np(thread, sizeof allowed, &allowed);
}
#else
static int own_core(void) {
    return -1;
}

static void move_off(uv_thread_t thread, int core) {
    (void)thread;
    (void)core;
}
#endif

static void run_task(void *argument) {
    const struct task *task = argument;
    if (own_core() == task->busy_core)
        move_off(uv_thread_self(), task->busy_core);
    task->run(task->context);
}

static int start(struct task *task, struct task like) {
    const uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, TASK_STACK_SIZE};
    *task = like;
    int status = uv_thread_create_ex(&task->thread, &options, run_task, task);
    task->is_running = !status;
    if (task->is_running)
        move_off(task->thread, task->busy_core);
    return -status;
}

int task_start(struct task *task, void (*run)(void *context), void *context) {
    return start(task, (struct task){run, context, own_core()});
}

int task_start_in_place(struct task *task, void (*run)(void *context), void *context) {
    return start(task, (struct task){run, context, -1});
}

void task_finish(struct task *task) {
    if (task->is_running)
        uv_thread_join(&task->thread);
    task->is_running = false;
}
