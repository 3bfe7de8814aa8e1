/* One function that runs on a thread of its own while the caller goes on. */
#ifndef MCIDX_BASE_TASK_H
#define MCIDX_BASE_TASK_H

#include <stdbool.h>
#include <uv.h>

/* Room for the decoders and the parser at their nesting limits, with the sanitizers' larger frames.
 */
enum { TASK_STACK_SIZE = 16 << 20 };

/* Zeroed, it is not running. */
struct task {
    uv_thread_t thread;
    bool is_running;
};

/* For work that only saves time: if there is no thread to be had, it is not done. */
void task_start(struct task *task, void (*run)(void *context), void *context);

/* Waits for its end, if it is running. */
void task_finish(struct task *task);

#endif
