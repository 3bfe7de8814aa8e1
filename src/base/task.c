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

/* Linux may queue a new thread behind its maker for milliseconds, longer than many tasks take,
 * while another core is idle. This moves it from there, and leaves it free to run anywhere. */
static void move_to_other_core(uv_thread_t thread) {
#ifdef __linux__
    cpu_set_t allowed;
    int own = sched_getcpu();
    if (own < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    cpu_set_t others = allowed;
    CPU_CLR((size_t)own, &others);
    if (pthread_setaffinity_np(thread, sizeof others, &others) == 0)
        pthread_setaffinity_np(thread, sizeof allowed, &allowed);
#else
    (void)thread;
#endif
}

int task_start_in_place(struct task *task, void (*run)(void *context), void *context) {
    const uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, TASK_STACK_SIZE};
    int status = uv_thread_create_ex(&task->thread, &options, run, context);
    task->is_running = !status;
    return -status;
}

int task_start(struct task *task, void (*run)(void *context), void *context) {
    int problem = task_start_in_place(task, run, context);
    if (!problem)
        move_to_other_core(task->thread);
    return problem;
}

void task_finish(struct task *task) {
    if (task->is_running)
        uv_thread_join(&task->thread);
    task->is_running = false;
}
