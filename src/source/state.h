/* Compares a source file with what mypy recorded of it. */
#ifndef MCIDX_SOURCE_STATE_H
#define MCIDX_SOURCE_STATE_H

#include "base/buf.h"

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

/* As mypy does, this trusts an unchanged size and mtime, and otherwise compares the digest. */
enum source_state source_check(const char *path, struct source_facts facts);

/* Always compares the digest. `text` holds the file if it is current. */
enum source_state source_read(const char *path, struct source_facts facts, struct buf *text);

/* NULL for SOURCE_UNKNOWN. */
const char *source_state_name(enum source_state state);

#endif
