/* Which files pytest and unittest would collect tests from. */
#ifndef MCIDX_QUERY_CHECKS_TESTS_H
#define MCIDX_QUERY_CHECKS_TESTS_H

#include "query/checks/file_graph.h"

/* Sets each node's `is_test`, and `is_test_code` for those and the files that serve them. */
void tests_mark(struct file_graph *graph, const struct outside *outside);

/* Whether a file is test code by its path alone. */
bool tests_have_path(const struct outside *outside, const char *path);

#endif
