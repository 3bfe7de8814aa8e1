/* Who refers to a definition, and how. */
#ifndef MCIDX_NAVIGATE_REFS_H
#define MCIDX_NAVIGATE_REFS_H

#include "lookup/filter.h"

enum relation {
    RELATION_IMPORTS,
    RELATION_INHERITS,
    RELATION_OVERRIDES,
    RELATION_ACCEPTS,
    RELATION_RETURNS,
    RELATION_HOLDS,
    RELATION_ALIASES,
    RELATION_USES,
    RELATION_COUNT,
};

extern const char *const relation_names[RELATION_COUNT + 1]; /* ends with NULL */

struct reference {
    const struct symbol *from;
    enum relation relation;
    const char *via;            /* the alias or other name that it goes by, or NULL */
    const struct symbol *entry; /* for an import of a name, its entry in `from` */
    int64_t line;               /* for an import of a module */
};

struct references {
    VEC_OF(struct reference);
};

/* By relation, and then with the project's own first. `relations` has a bit for each. */
struct references refs_find(struct index *index, const struct symbol *definition,
                            unsigned relations, const struct filter *filter);

#endif
