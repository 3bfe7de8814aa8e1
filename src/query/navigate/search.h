/* Finds modules and definitions by a part of their name, or by a glob. */
#ifndef MCIDX_QUERY_NAVIGATE_SEARCH_H
#define MCIDX_QUERY_NAVIGATE_SEARCH_H

#include "semantic/symbols/filter.h"

struct matches {
    struct symbols exact, others; /* each with the project's own first */
};

/* A pattern with a dot is matched against fullnames, and any other against their last part. Letter
 * case counts only in a glob that has a capital. `kinds` has a bit for each enum kind. */
struct matches search(struct index *index, const char *text, unsigned kinds,
                      const struct filter *filter);

#endif
