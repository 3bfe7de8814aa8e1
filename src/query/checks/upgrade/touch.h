/* Matches the names in a project's files with the changes that concern them. */
#ifndef MCIDX_QUERY_CHECKS_UPGRADE_TOUCH_H
#define MCIDX_QUERY_CHECKS_UPGRADE_TOUCH_H

#include "query/checks/upgrade/site.h"

void touch_begin(struct toucher *toucher, const struct used_question *question);
void touch_file(struct toucher *toucher, struct arena *scratch, const struct touched_file *file);

/* For one occurrence that has a target. */
void touch_known(const struct site *site);

/* The changes that have places, in the order of a diff. */
struct changes touch_end(struct toucher *toucher);

#endif
