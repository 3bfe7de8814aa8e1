/* Finds one key in a TOML document. It steps over all else without checking it. */
#ifndef MCIDX_PROJECT_TOML_H
#define MCIDX_PROJECT_TOML_H

#include "base/arena.h"

struct toml_finding {
    bool has_table;
    const char *value; /* NULL unless the key is there, and is a string */
};

/* `table` is dotted, as in "tool.mypy", however the document spells it. */
struct toml_finding toml_find(struct arena *arena, const char *document, const char *table,
                              const char *key);

#endif
