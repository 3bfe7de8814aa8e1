/* One function that runs on a thread of its own while the caller goes on. */
#ifndef MCIDX_BASE_TASK_H
#define MCIDX_BASE_TASK_H

#include <stdbool.h>
#include <stddef.h>
#include <uv.h>

/* Room for the decoders and the parser at their nesting limits, with the sanitizers' larger frames.
 */
enum { TASK_STACK_SIZE = 16 << 20 };

/* What a thread does in place of waiting for others. A zeroed one does nothing. */
struct meanwhile {
    void (*run)(void *context);
    void *context;
};

static inline void meanwhile_run(struct meanwhile meanwhile) {
    if (meanwhile.run)
        meanwhile.run(meanwhile.context);
}

/* Zeroed, it is not running. While it is, it must stay where it is. */
struct task {
    void (*run)(void *context);
    void *context;
    int busy_core; /* that of its maker, or -1 */
    uv_thread_t thread;
    bool is_running;
};

/* The cores that this process may use. */
size_t task_core_count(void);

/* Gives 0, or the errno of why there is no thread. Work that only saves time can ignore that. */
int task_start(struct task *task, void (*run)(void *context), void *context);

/* The same for a caller that is about to wait, and so leaves its own core to the task. */
int task_start_in_place(struct task *task, void (*run)(void *context), void *context);

/* Waits for its end, if it is running. */
void task_finish(struct task *task);

#endif
