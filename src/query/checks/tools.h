/* The files that tools and frameworks load by their names and places. */
#ifndef MCIDX_QUERY_CHECKS_TOOLS_H
#define MCIDX_QUERY_CHECKS_TOOLS_H

#include "query/checks/file_graph.h"
#include "semantic/frameworks/traits.h"

/* Whether a file has a trait of files. */
bool tools_file_is(const struct file_graph *graph, const struct node *node, enum trait trait);

/* As trait_matches(), without the rows of libraries that the project does not import. */
bool tools_name_is(const struct file_graph *graph, const char *name, enum trait trait);

/* Whether a pattern matches a file's name, a folder above it, or a run of those. */
bool tools_path_matches(const char *path, const char *pattern);

#endif
