#include "cli/commands.h"

#include "cli/arguments.h"
#include "cli/output/drawing.h"

static const struct option option_reverse = {"reverse", NULL, "List the importers", .letter = 'r'};
static const struct option option_transitive = {"transitive", NULL, "Follow imports all the way",
                                                .letter = 't'};

/* A package alone means its __init__.py, which is often empty. */
static void explain_none(struct call *call, const struct deps_question *question) {
    const char *name = question->start.items[0]->name;
    const char *rest = "";
    if (question->start.count > 1)
        rest = arena_format(&call->arena, " or %s",
                            out_count((long long)question->start.count - 1, "other module").text);
    else if (index_has_submodules(&call->index, str_from(name)))
        rest = arena_format(&call->arena, " itself. For all under it, try '%s.*'", name);
    bool is_narrowed = question->filter.packages.count || question->filter.origins ||
                       call_has(call, &option_kinds);
    call_note(call, "found no %simports %s %s%s", is_narrowed ? "such " : "",
              question->is_reverse ? "of" : "in", name, rest);
}

static enum exit_code run(struct call *call) {
    struct deps_question question = {.is_reverse = call_has(call, &option_reverse),
                                     .is_transitive = call_has(call, &option_transitive)};
    enum graph_format format;
    if (!edges_read_options(call, &format, &question.depth))
        return EXIT_FAILED;
    if (!argument_filter(call, &question.filter))
        return EXIT_FOUND;
    struct graph graph = graph_load(&call->index, call_choices(call, &option_kinds, WRITTEN_KINDS));
    VEC_EACH (const char *, typed, call->arguments) {
        struct vertices selected = edges_select(call, &graph, *typed);
        if (!selected.count)
            return EXIT_FOUND;
        VEC_EACH (struct vertex *, vertex, selected)
            VEC_PUSH(&call->arena, question.start, *vertex);
    }
    bool is_drawn = format == GRAPH_DOT || format == GRAPH_MERMAID;
    question.wants_all = is_drawn;

    struct deps_answer answer = imports_deps(&graph, &question);
    if (is_drawn)
        drawing_print(call, format, &answer.graph, answer.edges, (struct edges){0});
    else if (format == GRAPH_JSON)
        edges_print_json(call, answer.edges);
    else if (answer.edges.count)
        edges_print(call, answer.edges, 0);
    else
        explain_none(call, &question);
    list_note_unread(call, "imports");
    return EXIT_DONE;
}

const struct command command_deps = {
    .name = "deps",
    .summary = "What does a module import, and who imports it?",
    .description =
        "Lists imports with their place and kind. A MODULE is a name, a source path, or "
        "PACKAGE.* for a package with all under it. --transitive lists each module that is "
        "reached once, nearest first. --in and --origin narrow what is listed, and not what is "
        "followed. The default kinds are eager, deferred and typing.",
    .arguments = {{"MODULE", OFFER_MODULE, .repeats = true}},
    .options = {&option_reverse, &option_transitive, &option_kinds, &option_depth,
                &option_graph_format, FILTER_OPTIONS, QUERY_OPTIONS},
    .examples = {"mcidx deps os", "mcidx deps typing --reverse --transitive --origin project",
                 "mcidx deps 'collections.*' --depth 1 --format dot"},
    .needs_index = true,
    .minds_changed_sources = true,
    .run = run,
};
