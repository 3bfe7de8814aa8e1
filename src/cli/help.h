/* Help, made from the command table. */
#ifndef MCIDX_CLI_HELP_H
#define MCIDX_CLI_HELP_H

#include "cli/call.h"

void help_overview(struct out *out);
void help_command(struct out *out, const struct command *command);

#endif
