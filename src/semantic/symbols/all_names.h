/* What a module's __all__ comes to. */
#ifndef MCIDX_SEMANTIC_SYMBOLS_ALL_NAMES_H
#define MCIDX_SEMANTIC_SYMBOLS_ALL_NAMES_H

#include "semantic/symbols/index.h"

struct all_names {
    bool is_complete; /* false if there is no __all__, or if it may hold more */
    struct cstr_vec names;
    struct map listed; /* the same, as a set */
};

/* From the steps that the source has, and otherwise from what mypy made of them. */
const struct all_names *all_names_of(struct index *index, struct module *module);

#endif
