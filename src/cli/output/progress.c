#include "cli/output/progress.h"

#include <uv.h>

enum { QUIET_NANOSECONDS = 300000000, REDRAW_NANOSECONDS = 80000000 };

struct progress {
    FILE *stream;
    uint64_t next_draw;
    bool is_drawn;
};

static void draw_progress(void *context, size_t done, size_t total) {
    struct progress *progress = context;
    uint64_t now = uv_hrtime();
    if (now < progress->next_draw && !(progress->is_drawn && done == total))
        return;
    fprintf(progress->stream, "\rIndexing %zu/%zu modules", done, total);
    fflush(progress->stream);
    progress->next_draw = now + REDRAW_NANOSECONDS;
    progress->is_drawn = true;
}

bool progress_build(struct out *err, struct build_request request, struct build_result *result,
                    struct error *error) {
    struct progress progress = {err->stream, uv_hrtime() + QUIET_NANOSECONDS};
    if (err->is_terminal) {
        request.report = draw_progress;
        request.report_context = &progress;
    }
    bool ok = indexer_run(&request, result, error);
    if (progress.is_drawn) {
        fputs("\r\x1b[K", progress.stream);
        fflush(progress.stream);
    }
    return ok;
}
