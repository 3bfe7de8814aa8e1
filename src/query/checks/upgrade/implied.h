/* Finds the places where a file depends on something of the package without naming it. */
#ifndef MCIDX_QUERY_CHECKS_UPGRADE_IMPLIED_H
#define MCIDX_QUERY_CHECKS_UPGRADE_IMPLIED_H

#include "query/checks/upgrade/touch.h"

void implied_touch_file(struct toucher *toucher, struct arena *scratch,
                        const struct touched_file *file);

#endif
