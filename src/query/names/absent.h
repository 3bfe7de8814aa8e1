/* Modules that exist but are not in the cache, because mypy up to 1.18 leaves out those with
 * errors. */
#ifndef MCIDX_QUERY_NAMES_ABSENT_H
#define MCIDX_QUERY_NAMES_ABSENT_H

#include "semantic/symbols/index.h"

#define FAULTY_MODULES_ADVICE                                                                      \
    "Up to 1.18, mypy caches no module that has an error, nor any module that imports one. Fix "   \
    "the errors, or upgrade mypy"

/* Whether such a release wrote any of the modules. */
bool index_may_lack_faulty_modules(struct index *index);

/* What to do about project files that mypy has not checked. */
const char *unchecked_advice(struct index *index);

#endif
