/* Matches the names in a project's files with the changes that concern them. */
#ifndef MCIDX_QUERY_CHECKS_UPGRADE_IMPACT_H
#define MCIDX_QUERY_CHECKS_UPGRADE_IMPACT_H

#include "query/checks/upgrade/use_site.h"

void touch_begin(struct impact *impact, const struct used_question *question);
void touch_file(struct impact *impact, struct arena *scratch, const struct touched_file *file);

/* For one occurrence that has a target. */
void touch_known(const struct use_site *site);

/* The changes that have places, in the order of a diff. */
struct changes touch_end(struct impact *impact);

#endif
