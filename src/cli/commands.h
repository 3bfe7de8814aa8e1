/* Every command. Each is defined in its own file in cli/commands/. */
#ifndef MCIDX_CLI_COMMANDS_H
#define MCIDX_CLI_COMMANDS_H

#include "cli/call.h"

extern const struct command command_build, command_status, command_resolve, command_sql,
    command_schema;

/* In the order of the help; ends with NULL. */
extern const struct command *const commands[];

const struct command *command_named(const char *name);

/* Finds one of a command's options from a word such as "--db", "--db=x" or "-j4". */
const struct option *command_option(const struct command *command, const char *word);

#endif
