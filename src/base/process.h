/* Runs another program to its end, without a shell. */
#ifndef MCIDX_BASE_PROCESS_H
#define MCIDX_BASE_PROCESS_H

#include "base/buf.h"

struct process {
    const char *const *words;       /* the program, which is sought on PATH; ends with NULL */
    const char *const *environment; /* ends with NULL */
    const char *folder;
    struct str input;
    size_t most_output; /* past this, the program counts as failed */
};

/* Appends what it prints to `out`, and drops its diagnostics. Returns its exit code, or -1 if it
 * could not be started or did not end by itself. */
int process_run(const struct process *process, struct buf *out);

#endif
