/* Narrows a list to some packages and origins. Zeroed, it lets everything through. */
#ifndef MCIDX_SEMANTIC_SYMBOLS_FILTER_H
#define MCIDX_SEMANTIC_SYMBOLS_FILTER_H

#include "semantic/symbols/index.h"

struct filter {
    struct cstr_vec packages;
    unsigned origins; /* a bit for each enum origin */
};

/* `module` is NULL for a name whose module is not in the index, and so has no origin. */
bool filter_accepts(const struct filter *filter, const char *name, const struct module *module);

#endif
