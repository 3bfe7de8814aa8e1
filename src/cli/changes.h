/* Prints the changes of an API, which come sorted from query/api/diff.h. */
#ifndef MCIDX_CLI_CHANGES_H
#define MCIDX_CLI_CHANGES_H

#include "cli/call.h"
#include "query/api/change.h"

void changes_print_text(struct call *call, struct changes changes);
void changes_print_markdown(struct call *call, struct changes changes, const char *package);
void changes_print_json(struct call *call, struct changes changes);

#endif
