/* Explains why a name did not resolve, and what the user may have meant. */
#ifndef MCIDX_QUERY_MISS_H
#define MCIDX_QUERY_MISS_H

#include "query/resolve.h"

struct miss {
    const char *account; /* where the way ended */
    const char *cause;   /* the likely cause and remedy, or NULL */
    struct cstr_vec suggestions;
};

struct miss miss_explain(struct index *index, const struct resolution *resolution);

/* Whether a release that caches no module with an error wrote any of the modules. */
bool index_may_lack_faulty_modules(struct index *index);

#define FAULTY_MODULES_ADVICE                                                                      \
    "Up to 1.18, mypy caches no module that has an error, nor any module that imports one. Fix "   \
    "the errors, or upgrade mypy"

#endif
