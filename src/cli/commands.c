#include "cli/commands.h"

const struct command *const commands[] = {
    &command_build,
    &command_status,
    &command_resolve,
    &command_show,
    &command_outline,
    &command_search,
    &command_refs,
    &command_calls,
    &command_hierarchy,
    &command_deps,
    &command_why,
    &command_cycles,
    &command_api,
    &command_diff,
    &command_coverage,
    &command_unused,
    &command_affected,
    &command_check,
    &command_changes,
    &command_rename,
    &command_sql,
    &command_schema,
    NULL,
};

const struct command *command_named(const char *name) {
    for (const struct command *const *command = commands; *command; command++)
        if (cstr_equal((*command)->name, name))
            return *command;
    return cstr_equal(name, command_complete.name) ? &command_complete : NULL;
}

static bool is_spelled(const struct option *option, const char *word) {
    if (word[1] != '-')
        return word[1] && word[1] == option->letter && (option->value || !word[2]);
    return str_equal((struct str){word + 2, strcspn(word + 2, "=")}, str_from(option->name));
}

const struct option *command_option(const struct command *command, const char *word) {
    for (const struct option *const *option = command->options; *option; option++)
        if (is_spelled(*option, word))
            return *option;
    return is_spelled(&option_help, word) ? &option_help : NULL;
}
