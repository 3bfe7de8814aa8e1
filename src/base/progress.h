/* How long work tells the command line how far it has come. */
#ifndef MCIDX_BASE_PROGRESS_H
#define MCIDX_BASE_PROGRESS_H

#include <stddef.h>

/* Optional. It is told as modules, and then sources, are written. */
struct build_reporter {
    void (*report)(void *context, size_t done, size_t total, const char *things);
    void (*end)(void *context);
    void *context;
};

#endif
