#include "cli/commands.h"

#include "cli/output/edges.h"

/* Says whether a wider question would have had an answer. */
static const char *hint_for(struct call *call, const struct graph *graph, struct vertices from,
                            struct vertices to) {
    const char *package = to.items[0]->name;
    if (graph_chain(graph, from, graph_select(graph, package, true)).count)
        return arena_format(&call->arena, ". There is one to a module under it: try '%s.*'",
                            package);
    struct graph whole = graph_load(&call->index, ~0U);
    struct vertices start = edges_select(call, &whole, call->arguments.items[0]);
    if (graph_chain(&whole, start, edges_select(call, &whole, call->arguments.items[1])).count)
        return ". There is one with --kinds eager,deferred,typing,implied";
    return "";
}

static enum exit_code run(struct call *call) {
    struct graph graph = graph_load(&call->index, call_choices(call, &option_kinds, WRITTEN_KINDS));
    struct vertices from = edges_select(call, &graph, call->arguments.items[0]);
    struct vertices to = edges_select(call, &graph, call->arguments.items[1]);
    if (!from.count || !to.count)
        return EXIT_FOUND;
    struct edges chain = graph_chain(&graph, from, to);
    if (!chain.count) {
        call_note(call, "no chain of imports leads from %s to %s%s", call->arguments.items[0],
                  call->arguments.items[1], hint_for(call, &graph, from, to));
        return EXIT_FOUND;
    }
    if (call_has(call, &option_json))
        edges_print_json(call, chain);
    else
        edges_print(call, chain, 0);
    return EXIT_DONE;
}

const struct command command_why = {
    .name = "why",
    .summary = "Why does one module pull in another?",
    .description =
        "Prints the shortest chain of imports; among equals, the one that runs at import time. "
        "Each end is a module's name, a source path, or PACKAGE.* for a package with all under it. "
        "The default kinds are eager, deferred and typing. Exits 1 if there is no chain.",
    .arguments = {{"FROM", OFFER_MODULE}, {"TO", OFFER_MODULE}},
    .options = {&option_kinds, QUERY_OPTIONS},
    .examples = {"mcidx why os abc", "mcidx why os 'collections.*' --kinds eager"},
    .needs_index = true,
    .run = run,
};
