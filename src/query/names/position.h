/* Where a definition is in its source. A line comes from the index, and is given only while the
 * file is to the byte what was read. */
#ifndef MCIDX_QUERY_NAMES_POSITION_H
#define MCIDX_QUERY_NAMES_POSITION_H

#include "cache/source_state.h"
#include "semantic/symbols/index.h"

struct position {
    const char *path;        /* absolute if the file is there, and otherwise as mypy saw it */
    enum source_state state; /* compared with what mypy read; an unchecked file is current */
    int line;                /* 0 unless it is known to be right */
};

struct position symbol_position(struct index *index, const struct symbol *symbol);

/* The place of a line that the index has for a module, such as an import's or a use's. Without the
 * file it is still given, since nothing contradicts it. */
struct position module_position(struct index *index, struct module *module, int64_t line);

/* A module's text, as python/text.h gives it, if the index's lines hold for it. Otherwise it is
 * "no value". */
struct str module_text(struct index *index, struct module *module);

#endif
