#include "cli/commands.h"

#include "cli/arguments.h"
#include "cli/output/drawing.h"

static const struct option option_reverse = {"reverse", NULL, "List the importers", .letter = 'r'};
static const struct option option_transitive = {"transitive", NULL, "Follow imports all the way",
                                                .letter = 't'};

static enum exit_code run(struct call *call) {
    struct index *index = &call->index;
    enum graph_format format;
    size_t depth;
    struct filter filter;
    if (!edges_read_options(call, &format, &depth))
        return EXIT_FAILED;
    if (!argument_filter(call, &filter))
        return EXIT_FOUND;
    struct graph graph = graph_load(index, call_choices(call, &option_kinds, WRITTEN_KINDS));
    struct vertices start = {0};
    VEC_EACH (const char *, typed, call->arguments) {
        struct vertices selected = edges_select(call, &graph, *typed);
        if (!selected.count)
            return EXIT_FOUND;
        VEC_EACH (struct vertex *, vertex, selected)
            VEC_PUSH(&call->arena, start, *vertex);
    }

    bool is_reverse = call_has(call, &option_reverse);
    struct reach reach =
        graph_reach(&graph, start, is_reverse, call_has(call, &option_transitive), &filter);
    bool is_drawn = format == GRAPH_DOT || format == GRAPH_MERMAID;
    struct edges edges = is_drawn ? reach.all : reach.first;
    if (depth) {
        graph = graph_fold(index, reach.all, depth);
        edges = graph.edges;
    }
    if (is_drawn)
        drawing_print(call, format, &graph, edges, (struct edges){0});
    else if (format == GRAPH_JSON)
        edges_print_json(call, edges);
    else if (edges.count)
        edges_print(call, edges, 0);
    else
        call_note(call, "found no imports %s %s", is_reverse ? "of" : "in",
                  call->arguments.items[0]);
    return EXIT_DONE;
}

const struct command command_deps = {
    .name = "deps",
    .summary = "What does a module import, and who imports it?",
    .description = "Lists imports with their place and kind. A MODULE is a name, a source path, or "
                   "PACKAGE.* for a package with all under it. --transitive adds one import for "
                   "each further module, nearest first. --in and --origin choose the far ends. The "
                   "default kinds are eager, deferred and typing.",
    .arguments = {{"MODULE", OFFER_MODULE, .repeats = true}},
    .options = {&option_reverse, &option_transitive, &option_kinds, &option_depth,
                &option_graph_format, FILTER_OPTIONS, QUERY_OPTIONS},
    .examples = {"mcidx deps os", "mcidx deps typing --reverse --transitive --origin project",
                 "mcidx deps 'collections.*' --depth 1 --format dot"},
    .needs_index = true,
    .run = run,
};
