#include "base/process.h"

#include "base/macros.h"

#include <signal.h>
#include <uv.h>

enum { CHUNK = 1 << 16 };

struct run {
    uv_process_t child;
    uv_pipe_t input, output;
    uv_write_t write;
    struct buf *out;
    size_t most_output;
    int code;
    bool is_cut_short;
};

static void note_exit(uv_process_t *child, int64_t code, int signal_number) {
    struct run *run = child->data;
    run->code = signal_number ? -1 : (int)code;
    uv_close((uv_handle_t *)child, NULL);
}

static void offer_room(uv_handle_t *pipe, size_t suggested, uv_buf_t *room) {
    (void)suggested;
    const struct run *run = pipe->data;
    *room = uv_buf_init(buf_reserve(run->out, CHUNK), CHUNK);
}

static void take_output(uv_stream_t *pipe, ssize_t count, const uv_buf_t *room) {
    (void)room;
    struct run *run = pipe->data;
    run->out->len += count > 0 ? (size_t)count : 0;
    run->is_cut_short = (count < 0 && count != UV_EOF) || run->out->len > run->most_output;
    if (count < 0 || run->is_cut_short)
        uv_close((uv_handle_t *)pipe, NULL);
}

static void end_input(uv_write_t *write, int status) {
    (void)status; /* A program that stops reading says why with its exit code. */
    uv_close((uv_handle_t *)write->handle, NULL);
}

static bool start(uv_loop_t *loop, const struct process *process, struct run *run) {
    uv_stdio_container_t streams[] = {
        {UV_CREATE_PIPE | UV_READABLE_PIPE, {.stream = (uv_stream_t *)&run->input}},
        {UV_CREATE_PIPE | UV_WRITABLE_PIPE, {.stream = (uv_stream_t *)&run->output}},
        {UV_IGNORE},
    };
    uv_process_options_t options = {.exit_cb = note_exit,
                                    .file = process->words[0],
                                    .args = (char **)process->words,
                                    .env = (char **)process->environment,
                                    .cwd = process->folder,
                                    .stdio_count = COUNT_OF(streams),
                                    .stdio = streams};
    return uv_spawn(loop, &run->child, &options) == 0;
}

int process_run(const struct process *process, struct buf *out) {
    uv_loop_t loop;
    if (uv_loop_init(&loop) != 0)
        return -1;
    struct run run = {.out = out, .most_output = process->most_output, .code = -1};
    uv_pipe_init(&loop, &run.input, false);
    uv_pipe_init(&loop, &run.output, false);
    run.child.data = run.output.data = &run;
    void (*on_closed_pipe)(int) = signal(SIGPIPE, SIG_IGN);

    bool has_started = start(&loop, process, &run);
    uv_buf_t input = uv_buf_init((char *)process->input.data, (unsigned)process->input.len);
    if (!has_started)
        uv_close((uv_handle_t *)&run.child, NULL);
    if (!has_started || uv_read_start((uv_stream_t *)&run.output, offer_room, take_output) != 0)
        uv_close((uv_handle_t *)&run.output, NULL);
    if (!has_started || !input.len ||
        uv_write(&run.write, (uv_stream_t *)&run.input, &input, 1, end_input) != 0)
        uv_close((uv_handle_t *)&run.input, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);

    signal(SIGPIPE, on_closed_pipe);
    uv_loop_close(&loop);
    return run.is_cut_short ? -1 : run.code;
}
