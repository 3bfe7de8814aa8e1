/* Where a definition is in its source. The cache has no lines, so the source is scanned, once for
 * each module, and only if it is to the byte what mypy read. */
#ifndef MCIDX_PROJECT_POSITION_H
#define MCIDX_PROJECT_POSITION_H

#include "lookup/index.h"
#include "source/state.h"

struct position {
    const char *path; /* absolute if the file is there, and otherwise as mypy saw it */
    enum source_state state;
    int line; /* 0 unless it is known to be right */
};

struct position symbol_position(struct index *index, const struct symbol *symbol);

/* The place of a line that mypy recorded. It has no line if the source has changed since. */
struct position module_position(struct module *module, int64_t line);

#endif
