#include "cli/commands.h"

#include "cli/arguments.h"
#include "cli/output/call_edges.h"
#include "cli/output/edges.h"
#include "cli/output/findings.h"
#include "cli/trust.h"

static void explain_none(struct call *call, const struct why_answer *answer, const char *goal) {
    const char *hint = "";
    if (answer->reaches_submodule)
        hint = arena_format(&call->arena, ". There is one to a module under it: try '%s.*'", goal);
    else if (answer->needs_other_kinds)
        hint = ". There is one with --kinds eager,deferred,typing,implied";
    call_note(call, "no chain of imports leads from %s to %s%s", call->arguments.items[0],
              call->arguments.items[1], hint);
    list_note_unread(call, "imports");
}

static bool trusts_records(struct call *call, struct vertices from) {
    struct filter scope = {0};
    VEC_EACH (struct vertex *, vertex, from)
        VEC_PUSH(&call->arena, scope.packages, (*vertex)->name);
    return call_trusts_records(call, &scope, RELY_ON_USES);
}

static bool names_a_definition(struct call *call, const char *typed) {
    struct namer namer = argument_namer(call);
    struct module_choice choice = naming_modules(&namer, typed);
    if (choice.is_indexed || choice.is_imported)
        return false;
    struct naming naming = naming_read(&namer, typed, NAMING_ENDINGS);
    const struct symbol *found = naming.resolution.definition;
    return found ? found->kind != KIND_MODULE : naming.candidates.count > 0;
}

static enum exit_code run_on_calls(struct call *call) {
    const struct symbol *from = argument_definition(call, call->arguments.items[0], NAMING_ENDINGS);
    const struct symbol *to = argument_definition(call, call->arguments.items[1], NAMING_ENDINGS);
    if (!from || !to || !findings_have_sources(call) || !call_edges_are_known(call, from))
        return EXIT_FAILED;
    struct call_edges chain = calls_chain(&call->index, from, to);
    call_edges_print(call, chain);
    if (chain.count)
        return EXIT_DONE;
    if (!findings_see_all(call))
        return EXIT_FAILED;
    call_note(call,
              "no chain of named calls leads from %s to %s. Calls of a parameter, by a computed "
              "name or inside a library are not followed",
              from->fullname, to->fullname);
    return EXIT_FOUND;
}

static enum exit_code run(struct call *call) {
    if (names_a_definition(call, call->arguments.items[0]) &&
        names_a_definition(call, call->arguments.items[1]))
        return run_on_calls(call);
    struct graph graph = graph_load(&call->index, call_choices(call, &option_kinds, WRITTEN_KINDS));
    struct vertices from = edges_select(call, &graph, call->arguments.items[0]);
    struct vertices to = edges_select(call, &graph, call->arguments.items[1]);
    if (!from.count || !to.count)
        return EXIT_FAILED;

    struct why_answer answer = imports_why(&graph, from, to);
    if (!answer.chain.count && !trusts_records(call, from))
        return EXIT_FAILED;
    if (!answer.chain.count)
        explain_none(call, &answer, to.items[0]->name);
    else if (call_has(call, &option_json))
        edges_print_json(call, answer.chain);
    else
        edges_print(call, answer.chain, 0);
    return answer.chain.count ? EXIT_DONE : EXIT_FOUND;
}

const struct command command_why = {
    .name = "why",
    .summary = "How does one module or function lead to another?",
    .description =
        "Between modules, prints the shortest chain of imports; among equals, the one that runs at "
        "import time. Each end is a module's name, a source path, or PACKAGE.* for a package with "
        "all under it. The default kinds are eager, deferred and typing. Between functions, prints "
        "the shortest chain of calls, through overrides too. Exits 1 if there is no chain, and 2 "
        "if an end is not found.",
    .arguments = {{"FROM", OFFER_MODULE}, {"TO", OFFER_MODULE}},
    .options = {&option_kinds, QUERY_OPTIONS},
    .examples = {"mcidx why os abc", "mcidx why os 'collections.*' --kinds eager"},
    .needs_index = true,
    .minds_changed_sources = true,
    .gives_verdict = true,
    .run = run,
};
