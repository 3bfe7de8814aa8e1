/* Judges the test of an `if` as mypy does when it decides which branch to read. */
#ifndef MCIDX_SOURCE_CONDITION_H
#define MCIDX_SOURCE_CONDITION_H

#include "source/lexer.h"

enum truth {
    TRUTH_OPEN,     /* mypy reads both branches */
    TRUTH_DOUBTFUL, /* mypy may have chosen, by its platform or its options, and we cannot tell */
    TRUTH_TRUE,
    TRUTH_FALSE,
};

/* `python_version` is such as "3.12". */
enum truth condition_truth(struct tokens test, const char *python_version);

#endif
