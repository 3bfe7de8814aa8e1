/* The progress line of a long build. */
#ifndef MCIDX_CLI_OUTPUT_PROGRESS_H
#define MCIDX_CLI_OUTPUT_PROGRESS_H

#include "cli/output/out.h"
#include "indexer/indexer.h"

/* Builds, and draws the line meanwhile if `err` is a terminal. */
bool progress_build(struct out *err, struct build_request request, struct build_result *result,
                    struct error *error);

#endif
