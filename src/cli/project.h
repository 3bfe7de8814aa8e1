/* Opens a call's indexes, and says on stderr whatever limits their answers. */
#ifndef MCIDX_CLI_PROJECT_H
#define MCIDX_CLI_PROJECT_H

#include "cli/call.h"
#include "query/freshness/indexes.h"

/* Opens `call->index` at the chosen version of Python: the --db snapshot, or else the default
 * index, brought up to date. */
bool call_open_index(struct call *call, struct error *error);

/* The same for a side of a diff. The new side belongs in `call->index`. */
bool call_open_side(struct call *call, const char *typed, enum diff_side side, struct index *index,
                    struct error *error);

#endif
