/* What changed in a package's API between two indexes, and what of that breaks its users. */
#ifndef MCIDX_QUERY_API_DIFF_H
#define MCIDX_QUERY_API_DIFF_H

#include "query/api/change.h"

/* Breaking changes come first, then the undecided; each by name, with those that have one cause
 * together under its name. Both indexes must outlive them. */
struct changes diff_package(struct index *older, struct index *newer, const char *package);

/* The modules of both sides whose source `side` lacked, so that less of them could be compared. */
struct cstr_vec diff_unread_modules(struct index *side, struct index *other, const char *package);

/* Appends the changes to definitions that are not public, which break whoever uses them anyway. */
void diff_add_private(struct changes *changes, struct index *older, struct index *newer,
                      const char *package);

#endif
