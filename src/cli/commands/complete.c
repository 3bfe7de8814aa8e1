/* What the shells' completion scripts call. It reads an index if there is one, and never builds. */
#include "cli/commands.h"

#include "cli/parse.h"
#include "cli/project.h"
#include "query/navigate/completion.h"
#include "query/sql/schema_doc.h"

struct completion {
    struct call *call;
    struct call line; /* the command line so far */
    struct str lead;  /* what comes before the part to complete, such as "--kind=class," */
    const char *typed;
    struct map offered;
};

static void offer(struct completion *completion, const char *candidate) {
    struct call *call = completion->call;
    if (cstr_starts_with(candidate, completion->typed) &&
        map_add(&completion->offered, &call->arena, str_from(candidate)))
        out_line(&call->out, PLAIN, "%.*s%s", (int)completion->lead.len, completion->lead.data,
                 candidate);
}

static void offer_from_index(struct completion *completion, enum offer what) {
    struct call *line = &completion->line;
    struct index *index = &line->index;
    struct error ignored = {0};
    if (!index_open(index,
                    project_index_path(&completion->call->project, call_value(line, &option_db)),
                    &ignored))
        return;
    if (call_has(line, &option_python))
        index_choose_version(index, call_value(line, &option_python), &ignored);
    if (what == OFFER_VERSION) {
        VEC_EACH (const struct folder, folder, index->folders)
            offer(completion, folder->python_version);
        return;
    }
    struct cstr_vec names = completion_names(index, completion->typed, what == OFFER_NAME);
    VEC_EACH (const char *, name, names)
        offer(completion, *name);
}

/* Returns whether the shell should complete a path instead. */
static bool offer_values(struct completion *completion, enum offer what) {
    if (what == OFFER_VIEW) {
        struct view_docs views = schema_doc_read(&completion->call->arena);
        VEC_EACH (const struct view_doc, view, views)
            offer(completion, view->name);
    } else if (what == OFFER_NAME || what == OFFER_MODULE || what == OFFER_VERSION) {
        offer_from_index(completion, what);
    }
    bool takes_source = what == OFFER_NAME || what == OFFER_MODULE;
    return what == OFFER_PATH || (takes_source && strchr(completion->typed, '/'));
}

static void skip_lead(struct completion *completion, const char *rest) {
    completion->lead.len += (size_t)(rest - completion->typed);
    completion->typed = rest;
}

static bool complete_value(struct completion *completion, const struct option *option) {
    if (option->is_list)
        skip_lead(completion, str_after_last(str_from(completion->typed), ',').data);
    for (size_t i = 0; option->choices && option->choices[i]; i++)
        offer(completion, option->choices[i]);
    return offer_values(completion, option->offer);
}

static bool complete_in_command(struct completion *completion, const struct command *command,
                                struct cstr_vec before) {
    const char *typed = completion->typed;
    const char *last = before.items[before.count - 1];
    const struct option *option = parse_is_option(last) ? command_option(command, last) : NULL;
    bool is_value = option && parse_takes_next(option, last);
    before.count -= is_value;
    parse_words(&completion->line, before, &(struct error){0});
    if (is_value)
        return complete_value(completion, option);
    if (typed[0] == '-' && strchr(typed, '=')) {
        option = command_option(command, typed);
        skip_lead(completion, strchr(typed, '=') + 1);
        return option && complete_value(completion, option);
    }
    if (typed[0] == '-') {
        for (const struct option *const *each = command->options; *each; each++)
            offer(completion, arena_format(&completion->call->arena, "--%s", (*each)->name));
        offer(completion, "--help");
        return false;
    }
    const struct argument_spec *argument = command->arguments;
    for (size_t i = 0; i < completion->line.arguments.count && argument->name && !argument->repeats;
         i++)
        argument++;
    return offer_values(completion, argument->offer);
}

static enum exit_code run(struct call *call) {
    struct cstr_vec before = call->arguments;
    const char *typed = before.items[--before.count];
    struct completion completion = {call, {0}, {typed, 0}, typed};
    size_t at = parse_find_command(before);
    const struct command *command = at < before.count ? command_named(before.items[at]) : NULL;
    bool wants_path = false;
    if (command) {
        wants_path = complete_in_command(&completion, command, before);
    } else if (typed[0] == '-') {
        offer(&completion, "--help");
        offer(&completion, "--version");
    } else {
        for (const struct command *const *each = commands; *each; each++)
            offer(&completion, (*each)->name);
    }
    index_close(&completion.line.index);
    arena_release(&completion.line.arena);
    return wants_path ? EXIT_FOUND : EXIT_DONE;
}

const struct command command_complete = {
    .name = "__complete",
    .description = "Prints the ways to complete the last WORD. Exits 1 if it is a path, which the "
                   "shell knows best.",
    .arguments = {{"WORD", .repeats = true}},
    .examples = {"mcidx __complete -- resolve typing.D"},
    .run = run,
};
