/* Calls, as `calls` and `why` print them. */
#ifndef MCIDX_CLI_OUTPUT_CALL_EDGES_H
#define MCIDX_CLI_OUTPUT_CALL_EDGES_H

#include "cli/call.h"
#include "query/navigate/calls.h"

/* As text or as JSON, whichever was asked for. */
void call_edges_print(struct call *call, struct call_edges edges);

/* Whether the index has the body of a definition. If not, it has been said. */
bool call_edges_are_known(struct call *call, const struct symbol *caller);

#endif
