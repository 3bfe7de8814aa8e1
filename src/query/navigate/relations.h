/* The references that declarations and imports make: every relation but `uses`. */
#ifndef MCIDX_QUERY_NAVIGATE_RELATIONS_H
#define MCIDX_QUERY_NAVIGATE_RELATIONS_H

#include "query/navigate/reference.h"

/* By relation, and then with the project's own first. */
struct references relations_find(struct index *index, const struct refs_question *question);

#endif
