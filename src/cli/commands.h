/* Every command. Each is defined in its own file in cli/commands/. */
#ifndef MCIDX_CLI_COMMANDS_H
#define MCIDX_CLI_COMMANDS_H

#include "cli/call.h"

extern const struct command command_build;
extern const struct command command_status;
extern const struct command command_resolve;
extern const struct command command_show;
extern const struct command command_outline;
extern const struct command command_search;
extern const struct command command_refs;
extern const struct command command_calls;
extern const struct command command_hierarchy;
extern const struct command command_deps;
extern const struct command command_why;
extern const struct command command_cycles;
extern const struct command command_api;
extern const struct command command_diff;
extern const struct command command_coverage;
extern const struct command command_unused;
extern const struct command command_affected;
extern const struct command command_check;
extern const struct command command_changes;
extern const struct command command_rename;
extern const struct command command_sql;
extern const struct command command_schema;

/* For the completion scripts, and so not among the rest. */
extern const struct command command_complete;

/* In the order of the help; ends with NULL. */
extern const struct command *const commands[];

const struct command *command_named(const char *name);

/* Finds one of a command's options from a word such as "--db", "--db=x" or "-j4". */
const struct option *command_option(const struct command *command, const char *word);

#endif
