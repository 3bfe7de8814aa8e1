/* Explains why a name did not resolve, and what the user may have meant. */
#ifndef MCIDX_QUERY_NAMES_MISS_H
#define MCIDX_QUERY_NAMES_MISS_H

#include "semantic/symbols/resolve.h"

struct miss {
    const char *account; /* where the way ended */
    const char *cause;   /* the likely cause and remedy, or NULL */
    struct cstr_vec suggestions;
};

struct miss miss_explain(struct index *index, const struct resolution *resolution);

/* For a name whose first part may be any definition's, and is none's. */
struct miss miss_explain_ending(struct index *index, const struct resolution *resolution);

#endif
