/* Docstrings, which the index does not hold. */
#ifndef MCIDX_QUERY_NAVIGATE_DOCSTRING_H
#define MCIDX_QUERY_NAVIGATE_DOCSTRING_H

#include "semantic/symbols/index.h"

/* The first paragraph of a module's, class's or function's docstring, on one line. NULL unless the
 * source is there, and is the one that the definition came from. */
const char *docstring_summary(struct index *index, const struct symbol *definition);

#endif
