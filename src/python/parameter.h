/* Python's kinds of parameter, and the punctuation between them in a signature. */
#ifndef MCIDX_PYTHON_PARAMETER_H
#define MCIDX_PYTHON_PARAMETER_H

#include "base/buf.h"

/* The index stores these numbers. */
enum parameter_kind {
    PARAMETER_NONE = -1, /* before the first parameter, or after the last */
    PARAMETER_POSITIONAL_ONLY,
    PARAMETER_POSITIONAL,
    PARAMETER_VAR_POSITIONAL,
    PARAMETER_KEYWORD_ONLY,
    PARAMETER_VAR_KEYWORD,
};

static inline bool parameter_has_slash_between(enum parameter_kind previous,
                                               enum parameter_kind next) {
    return previous == PARAMETER_POSITIONAL_ONLY && next != PARAMETER_POSITIONAL_ONLY;
}

static inline bool parameter_has_star_between(enum parameter_kind previous,
                                              enum parameter_kind next) {
    return previous < PARAMETER_VAR_POSITIONAL && next == PARAMETER_KEYWORD_ONLY;
}

/* Appends all that stands between two parameters: brackets, commas, "/" and stars. */
void parameter_punctuate(struct buf *out, enum parameter_kind previous, enum parameter_kind next);

#endif
