/* Finds the project, its cache and its index, and keeps the default index fresh. */
#ifndef MCIDX_CLI_PROJECT_H
#define MCIDX_CLI_PROJECT_H

#include "cli/call.h"
#include "cli/output/progress.h"

/* Sets the call's working folder and project root. */
bool project_find(struct call *call, struct error *error);

/* The absolute path of the --db snapshot, or else of the default index. */
const char *project_index_path(struct call *call);

/* A request to build the call's index from `cache`, or from the default cache if that is NULL. */
bool project_request(struct call *call, const char *cache, struct build_request *request,
                     struct error *error);

/* Opens `call->index` for a query: brought up to date unless it is a snapshot, at the chosen
 * version of Python, and with a note on stderr about anything that limits its answers. */
bool project_open_index(struct call *call, struct error *error);

/* The last two steps of that, for any open index. */
bool project_prepare_index(struct call *call, struct index *index, struct error *error);

#endif
