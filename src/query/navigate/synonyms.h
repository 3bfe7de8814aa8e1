/* The other names that modules and classes give a function, as in `load = parser.load`. */
#ifndef MCIDX_QUERY_NAVIGATE_SYNONYMS_H
#define MCIDX_QUERY_NAVIGATE_SYNONYMS_H

#include "semantic/symbols/occurrences.h"

/* Start from {index}. */
struct synonyms {
    struct index *index;
    struct map owners, by_line; /* the modules and classes that were read, and what they assign */
};

/* The variable whose whole value is the name at a place, or NULL. */
const struct symbol *synonym_at(struct synonyms *synonyms, const struct use *use);

#endif
