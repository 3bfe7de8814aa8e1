/* Whether anything may use a definition. */
#ifndef MCIDX_QUERY_CHECKS_UNUSED_EVIDENCE_H
#define MCIDX_QUERY_CHECKS_UNUSED_EVIDENCE_H

#include "query/checks/unused/hints.h"

/* Whether something outside the project's code may come for a definition, and so needs
 * the class and the module around it too. */
bool evidence_anchors(struct hints *hints, const struct symbol *symbol);

/* Whether it may be used, given that the class and the module around it are. If so, the
 * hints have the reason. */
bool evidence_keeps(struct hints *hints, const struct node *node, const struct symbol *symbol);

#endif
