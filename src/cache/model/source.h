/* What mypy recorded of a source file, and how the file compares with that. */
#ifndef MCIDX_CACHE_MODEL_SOURCE_H
#define MCIDX_CACHE_MODEL_SOURCE_H

#include <stdint.h>

enum source_state {
    SOURCE_UNKNOWN, /* it is there, but there is no meta to compare it with */
    SOURCE_CURRENT,
    SOURCE_CHANGED,
    SOURCE_MISSING,
};

struct source_facts {
    int64_t size, mtime;
    const char *digest; /* NULL without a meta; empty for a namespace package */
};

#endif
