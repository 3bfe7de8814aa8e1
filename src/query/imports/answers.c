#include "query/imports/answers.h"

#include "python/names.h"
#include "semantic/symbols/written.h"

struct deps_answer imports_deps(const struct graph *graph, const struct deps_question *question) {
    struct reach reach = graph_reach(graph, question->start, question->is_reverse,
                                     question->is_transitive, &question->filter);
    if (!question->depth)
        return (struct deps_answer){*graph, question->wants_all ? reach.all : reach.first};
    struct graph folded = graph_fold(graph->index, reach.all, question->depth);
    return (struct deps_answer){folded, folded.edges};
}

/* The vertices of the same names in another graph of the index. */
static struct vertices counterparts(const struct graph *other, struct vertices vertices) {
    struct vertices found = {0};
    VEC_EACH (struct vertex *, vertex, vertices)
        VEC_PUSH(&other->index->arena, found, map_get(&other->by_name, str_from((*vertex)->name)));
    return found;
}

struct why_answer imports_why(const struct graph *graph, struct vertices from, struct vertices to) {
    struct why_answer answer = {graph_chain(graph, from, to)};
    if (answer.chain.count)
        return answer;
    answer.reaches_submodule =
        graph_chain(graph, from, graph_select(graph, to.items[0]->name, true)).count;
    struct graph whole = graph_load(graph->index, ~0U);
    answer.needs_other_kinds =
        graph_chain(&whole, counterparts(&whole, from), counterparts(&whole, to)).count;
    return answer;
}

/* Importing a module from outside its package runs that package first. */
static struct edges with_packages(const struct graph *graph, struct edges edges,
                                  const struct filter *filter) {
    struct arena *arena = &graph->index->arena;
    for (size_t i = 0, count = edges.count; i < count; i++) {
        const struct edge *edge = edges.items[i];
        for (struct str above = name_parent(str_from(edge->to->name)); above.data;
             above = name_parent(above)) {
            struct vertex *package = map_get(&graph->by_name, above);
            if (!package || name_is_within(edge->from->name, package->name) ||
                !filter_accepts(filter, package->name, package->module))
                continue;
            struct edge *added = ARENA_NEW(arena, struct edge);
            *added = *edge;
            added->to = package;
            VEC_PUSH(arena, edges, added);
        }
    }
    return edges;
}

struct cycles_answer imports_cycles(struct index *index, unsigned kinds,
                                    const struct filter *filter, size_t depth) {
    struct graph whole = graph_load(index, kinds);
    struct vertices scope = {0};
    VEC_EACH (struct vertex *, vertex, whole.vertices)
        if ((*vertex)->module && filter_accepts(filter, (*vertex)->name, (*vertex)->module))
            VEC_PUSH(&index->arena, scope, *vertex);
    struct edges within = graph_reach(&whole, scope, false, false, filter).all;
    if (!depth)
        within = with_packages(&whole, within, filter);
    struct cycles_answer answer = {graph_fold(index, within, depth), .module_count = scope.count};
    VEC_EACH (struct vertex *, vertex, scope)
        answer.unread_count += (*vertex)->out.count && !written_is_known(index, (*vertex)->module);
    answer.cycles = cycles_find(&answer.graph);
    return answer;
}
