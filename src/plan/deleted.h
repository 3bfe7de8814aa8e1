/* Finds the entries whose source was deleted. mypy never removes them. */
#ifndef MCIDX_PLAN_DELETED_H
#define MCIDX_PLAN_DELETED_H

#include "plan/candidate.h"

/* Whether a file under `base` is, to the byte, the source that some relative path names. */
bool sources_start_at(const char *base, struct candidates candidates);

/* Gives a reason to each candidate whose source is missing while another source under the same
 * root is present. So a cache from another machine, or one whose virtual environment is gone, keeps
 * everything. Relative paths start at `base`; one that turns up in a subfolder, because mypy ran
 * there, is kept and gets its `source`. */
void mark_deleted(struct candidates candidates, const char *base, struct arena *arena);

#endif
