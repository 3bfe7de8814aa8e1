/* The progress line of a long build. */
#ifndef MCIDX_CLI_OUTPUT_PROGRESS_H
#define MCIDX_CLI_OUTPUT_PROGRESS_H

#include "cli/output/out.h"
#include "indexer/plan/request.h"

#include <stdint.h>

struct progress {
    FILE *stream;
    uint64_t next_draw;
    bool is_drawn;
};

/* A reporter that draws the line if `err` is a terminal. It borrows `progress`. */
struct build_reporter progress_reporter(struct progress *progress, const struct out *err);

#endif
