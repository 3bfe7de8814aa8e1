/* Where the keyword arguments of calls go. */
#ifndef MCIDX_QUERY_NAVIGATE_KEYWORDS_H
#define MCIDX_QUERY_NAVIGATE_KEYWORDS_H

#include "semantic/symbols/occurrences.h"

/* The members that may get a keyword when a class is called: its constructors, and a field. */
struct symbols keyword_takers(struct index *index, const struct symbol *class, const char *keyword);

/* The arguments of that name that may end up anywhere, since their callee is unknown or takes them
 * as **kwargs. They are given without a target. */
struct uses keywords_astray(struct index *index, const char *keyword);

#endif
