/* Finds the places where a file depends on something of the package without naming it. */
#ifndef MCIDX_QUERY_CHECKS_UPGRADE_IMPLIED_H
#define MCIDX_QUERY_CHECKS_UPGRADE_IMPLIED_H

#include "query/checks/upgrade/impact.h"

void implied_touch_file(struct impact *impact, struct arena *scratch,
                        const struct touched_file *file);

#endif
