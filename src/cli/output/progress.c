#include "cli/output/progress.h"

#include <uv.h>

enum { QUIET_NANOSECONDS = 300000000, REDRAW_NANOSECONDS = 80000000 };

static void draw_progress(void *context, size_t done, size_t total, const char *things) {
    struct progress *progress = context;
    uint64_t now = uv_hrtime();
    if (now < progress->next_draw && !(progress->is_drawn && done == total))
        return;
    fprintf(progress->stream, "\rIndexing %zu/%zu %s\x1b[K", done, total, things);
    fflush(progress->stream);
    progress->next_draw = now + REDRAW_NANOSECONDS;
    progress->is_drawn = true;
}

static void erase_progress(void *context) {
    struct progress *progress = context;
    if (progress->is_drawn) {
        fputs("\r\x1b[K", progress->stream);
        fflush(progress->stream);
    }
    progress->is_drawn = false;
}

struct build_reporter progress_reporter(struct progress *progress, const struct out *err) {
    *progress = (struct progress){err->stream, uv_hrtime() + QUIET_NANOSECONDS};
    return err->is_terminal ? (struct build_reporter){draw_progress, erase_progress, progress}
                            : (struct build_reporter){0};
}
