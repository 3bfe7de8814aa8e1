/* What changed in a package's API between two indexes, and what of that breaks its users. */
#ifndef MCIDX_QUERY_DIFF_H
#define MCIDX_QUERY_DIFF_H

#include "query/change.h"

/* Breaking changes come first, then the undecided; each by name. Both indexes must outlive them. */
struct changes diff_package(struct index *old, struct index *new, const char *package);

#endif
