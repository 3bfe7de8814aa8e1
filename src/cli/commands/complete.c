/* What the shells' completion scripts call. It reads an index if there is one, and never builds. */
#include "cli/commands.h"

#include "cli/parse.h"
#include "cli/project.h"
#include "lookup/exports.h"
#include "lookup/resolve.h"
#include "model/names.h"
#include "navigate/schema_doc.h"
#include "sql.h"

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

/* Private names and odd ones wait until the user starts to type one. */
static void offer_part(struct completion *completion, struct str parent, struct str part) {
    bool is_odd = part.len > strcspn(part.data, " \"'$`<>\\;&|()*?[]{}!#~");
    if (is_odd || (part.data[0] == '_' && name_last_part(completion->typed)[0] != '_'))
        return;
    offer(completion, arena_format(&completion->call->arena, "%.*s%s%.*s", (int)parent.len,
                                   parent.data ? parent.data : "", parent.data ? "." : "",
                                   (int)part.len, part.data));
}

static void offer_modules(struct completion *completion, struct index *index, struct str parent) {
    size_t start = parent.data ? parent.len + 1 : 0;
    struct cstr_vec names = index_texts(index, sql_module_names, VALUES(index_version(index)));
    VEC_EACH (const char *, name, names)
        if (cstr_starts_with(*name, completion->typed))
            offer_part(completion, parent,
                       (struct str){*name + start, strcspn(*name + start, ".")});
}

static void offer_members(struct completion *completion, struct index *index, struct str parent) {
    /* With nothing typed, the builtins would bury the modules. */
    const char *owner_name = parent.data          ? arena_cstr(&index->arena, parent)
                             : *completion->typed ? "builtins"
                                                  : NULL;
    const struct symbol *owner = owner_name ? resolve(index, owner_name).definition : NULL;
    if (!owner || (owner->kind != KIND_CLASS && owner->kind != KIND_MODULE))
        return;
    struct symbols members = owner->kind == KIND_CLASS ? members_with_inherited(index, owner)
                                                       : members_own(index, owner);
    VEC_EACH (const struct symbol *, member, members)
        offer_part(completion, parent, str_from((*member)->name));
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
    struct str parent = name_parent(str_from(completion->typed));
    if (what == OFFER_VERSION) {
        VEC_EACH (const struct folder, folder, index->folders)
            offer(completion, folder->python_version);
        return;
    }
    offer_modules(completion, index, parent);
    if (what == OFFER_NAME)
        offer_members(completion, index, parent);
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
    return what == OFFER_PATH || (what == OFFER_MODULE && strchr(completion->typed, '/'));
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
