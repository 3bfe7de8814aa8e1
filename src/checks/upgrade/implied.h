/* Finds the places where a file depends on something of the package without naming it. */
#ifndef MCIDX_CHECKS_UPGRADE_IMPLIED_H
#define MCIDX_CHECKS_UPGRADE_IMPLIED_H

#include "checks/upgrade/touch.h"

void implied_touch_file(struct toucher *toucher, struct arena *scratch,
                        const struct touched_file *file);

#endif
