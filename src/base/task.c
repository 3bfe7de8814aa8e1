#include "base/task.h"

void task_start(struct task *task, void (*run)(void *context), void *context) {
    const uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, TASK_STACK_SIZE};
    task->is_running = uv_thread_create_ex(&task->thread, &options, run, context) == 0;
}

void task_finish(struct task *task) {
    if (task->is_running)
        uv_thread_join(&task->thread);
    task->is_running = false;
}
