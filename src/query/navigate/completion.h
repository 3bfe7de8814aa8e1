/* The dotted names that a shell may offer for what has been typed. */
#ifndef MCIDX_QUERY_NAVIGATE_COMPLETION_H
#define MCIDX_QUERY_NAVIGATE_COMPLETION_H

#include "semantic/symbols/index.h"

/* Each ends with the part that is being typed, and may come twice. Private names wait until the
 * user starts to type one, and those that a shell would misread are left out. */
struct cstr_vec completion_names(struct index *index, const char *typed, bool with_members);

#endif
