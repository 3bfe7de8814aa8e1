/* Git prints only the new name of a file that moved. Finds the files that still import the old. */
#ifndef MCIDX_QUERY_CHECKS_MOVES_H
#define MCIDX_QUERY_CHECKS_MOVES_H

#include "query/checks/file_graph.h"

/* Those that import a module which the cache knows to be deleted, or a missing one of the project
 * that one of `changed` resembles. The result lives in the index, and may hold repeats. */
struct nodes moves_left_behind(const struct file_graph *graph, struct nodes changed);

#endif
