#include "cli/arguments.h"

#include "cli/output/answers.h"

const struct option option_in = {
    "in", "PACKAGE", "List only what is in this package; may be repeated", .offer = OFFER_MODULE};
const struct option option_origin = {"origin", "ORIGINS", "List only code from these origins",
                                     origin_names, .is_list = true};

struct namer argument_namer(struct call *call) {
    return (struct namer){&call->index, call->project.working_folder};
}

struct naming argument_naming(struct call *call, const char *typed, enum naming_reach reach) {
    struct namer namer = argument_namer(call);
    return naming_read(&namer, typed, reach);
}

static void suggest(struct call *call, struct cstr_vec names) {
    struct buf text = {0};
    for (size_t i = 0; i < names.count; i++) {
        buf_add_cstr(&text, !i ? "Did you mean " : i + 1 < names.count ? ", " : " or ");
        buf_add_cstr(&text, names.items[i]);
    }
    buf_add_char(&text, '?');
    out_wrap(&call->err, PLAIN, 2, buf_cstr(&text));
    buf_release(&text);
}

static void list_candidates(struct call *call, struct symbols candidates) {
    enum { MOST_LISTED = 20 };
    for (size_t i = 0; i < candidates.count && i < MOST_LISTED; i++)
        out_line(&call->err, PLAIN, "  %s", candidates.items[i]->fullname);
    if (candidates.count > MOST_LISTED)
        out_line(&call->err, PLAIN, "  and %s more, which mcidx search lists",
                 out_count((long long)candidates.count - MOST_LISTED, NULL).text);
}

static void explain_miss(struct call *call, const struct naming *naming) {
    const struct miss *miss = &naming->miss;
    const char *verdict = naming->candidates.count                        ? "is ambiguous"
                          : naming->resolution.status == RESOLVE_DANGLING ? "dangles"
                                                                          : "was not found";
    call_note(call, "%s %s: %s", naming->resolution.name, verdict, miss->account);
    list_candidates(call, naming->candidates);
    if (miss->suggestions.count)
        suggest(call, miss->suggestions);
    if (miss->cause)
        out_wrap(&call->err, PLAIN, 2, arena_format(&call->arena, "%s.", miss->cause));
}

void argument_explain(struct call *call, const struct naming *naming) {
    const struct resolution *resolution = &naming->resolution;
    if (!resolution->definition)
        explain_miss(call, naming);
    else if (naming->candidates.count)
        call_note(call, "%s is taken for the project's %s, not for a library's", resolution->name,
                  resolution->definition->fullname);
    else if (naming->definitions.count > 1)
        call_note(call, "%s is taken for %s. It may also mean %s%s", resolution->name,
                  resolution->definition->fullname, naming->definitions.items[1]->fullname,
                  naming->definitions.count > 2 ? ", and others that mcidx resolve lists" : "");
    else if (resolution->also && !call_has(call, &option_json))
        call_note(call, "%s is also a module. To ask about that, give its path: %s",
                  resolution->also->fullname,
                  answer_place(call, symbol_position(&call->index, resolution->also)));
}

const struct symbol *argument_definition(struct call *call, const char *typed,
                                         enum naming_reach reach) {
    struct naming naming = argument_naming(call, typed, reach);
    argument_explain(call, &naming);
    return naming.resolution.definition;
}

void argument_reject_module(struct call *call, const char *name) {
    const struct symbol *other = argument_definition(call, name, NAMING_NAMES);
    if (other)
        call_note(call, "%s is %s, not a module. It is defined in %s", name,
                  answer_a_kind(call, other), other->module->name);
}

const char *argument_package(struct call *call, const char *typed) {
    struct namer namer = argument_namer(call);
    struct module_choice choice = naming_modules(&namer, typed);
    if (choice.is_indexed)
        return choice.name;
    argument_reject_module(call, choice.name);
    return NULL;
}

static bool argument_add_package(struct call *call, const char *typed, struct filter *filter) {
    struct namer namer = argument_namer(call);
    struct module_choice choice = naming_modules(&namer, typed);
    if (!choice.is_indexed && !choice.is_imported) {
        const struct symbol *definition = argument_definition(call, choice.name, NAMING_NAMES);
        if (!definition)
            return false;
        choice.name = definition->fullname;
    }
    VEC_PUSH(&call->arena, filter->packages, choice.name);
    return true;
}

bool argument_filter(struct call *call, struct filter *filter) {
    *filter = (struct filter){.origins = call_choices(call, &option_origin, 0)};
    VEC_EACH (const struct given_option, given, call->options)
        if (given->option == &option_in && !argument_add_package(call, given->value, filter))
            return false;
    return true;
}
