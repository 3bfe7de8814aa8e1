/* The files that test runners and frameworks load by their names and places. */
#ifndef MCIDX_QUERY_CHECKS_TOOLS_H
#define MCIDX_QUERY_CHECKS_TOOLS_H

#include "project/outside/outside.h"
#include "query/checks/loads.h"

/* Whether pytest or unittest would look for tests in a file. */
bool tools_collect(const struct outside *outside, const struct node *node);

/* Whether it is such a file, or is there to serve them. */
bool tools_is_test_code(const struct outside *outside, const struct node *node);

/* Whether any file of the project imports a library. */
bool tools_are_used(const struct loads *loads, const char *library);

/* These hold only in a project that uses Django. */
bool tools_is_django_settings(struct index *index, const struct node *node);
bool tools_is_django_part(const struct node *node);
bool tools_is_django_command(const struct node *node); /* a part that is loaded only if asked for */

/* Whether a file is one that Alembic runs, and whether it runs Alembic. */
bool tools_is_alembic_script(const struct node *node);
bool tools_runs_alembic(const struct node *node);

/* Whether a pattern matches a file's name, a folder above it, or a run of those. */
bool tools_path_matches(const struct node *node, const char *const *patterns);

#endif
