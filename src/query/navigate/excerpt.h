/* The text of the lines that uses are on. */
#ifndef MCIDX_QUERY_NAVIGATE_EXCERPT_H
#define MCIDX_QUERY_NAVIGATE_EXCERPT_H

#include "base/task.h"
#include "query/navigate/reference.h"

/* Sets each use's `text`, if its file still is what was indexed. The indentation is left out, and
 * of a long line only the part around the name is kept. Each file is read once. */
void excerpts_add(struct arena *arena, struct references references, struct meanwhile meanwhile);

#endif
