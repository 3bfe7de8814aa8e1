#include "cli/commands.h"

#include "cli/output/edges.h"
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

static enum exit_code run(struct call *call) {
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
    .summary = "Why does one module pull in another?",
    .description =
        "Prints the shortest chain of imports; among equals, the one that runs at import time. "
        "Each end is a module's name, a source path, or PACKAGE.* for a package with all under it. "
        "The default kinds are eager, deferred and typing. Exits 1 if there is no chain, and 2 if "
        "an end is no module.",
    .arguments = {{"FROM", OFFER_MODULE}, {"TO", OFFER_MODULE}},
    .options = {&option_kinds, QUERY_OPTIONS},
    .examples = {"mcidx why os abc", "mcidx why os 'collections.*' --kinds eager"},
    .needs_index = true,
    .minds_changed_sources = true,
    .gives_verdict = true,
    .run = run,
};
