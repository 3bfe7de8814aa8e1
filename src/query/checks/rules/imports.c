/* The rules about the import graph: layers and acyclic. */
#include "query/checks/rules/rule.h"

#include "python/names.h"
#include "query/imports/answers.h"
#include "semantic/symbols/occurrences.h"

static const char *project_path(struct index *index, const struct module *module) {
    const struct source_file *file = module ? files_of_module(index, module) : NULL;
    return file && file->flags & FILE_IN_PROJECT ? file->path : NULL;
}

/* Where one layer is inside another, the inner one has the module. */
static const struct subject *layer_of(struct subjects layers, const char *module) {
    const struct subject *found = NULL;
    VEC_EACH (const struct subject, layer, layers)
        if (name_is_within(module, layer->name) &&
            (!found || name_is_within(layer->name, found->name)))
            found = layer;
    return found;
}

struct station {
    const struct subject *layer;
    const char *path;  /* NULL unless it is a project file */
    struct edge *next; /* the first import of a shortest way to the layer in hand */
};

static void add_climb(struct index *index, struct rule *rule, const struct station *stations,
                      struct edge *first) {
    struct edges chain = {0};
    for (struct edge *edge = first; edge; edge = stations[edge->to->number].next)
        VEC_PUSH(&index->arena, chain, edge);
    const struct vertex *end = chain.items[chain.count - 1]->to;
    const char *message = arena_format(
        &index->arena, "%s imports %s%s, which is in a higher layer", first->from->name, end->name,
        chain.count > 1 ? arena_format(&index->arena, " through %s", first->to->name) : "");
    VEC_PUSH(&index->arena, rule->violations,
             (struct violation){stations[first->from->number].path, (int)first->line, end->name,
                                message, chain.count > 1 ? chain : (struct edges){0}});
}

static bool holds_a_layer(struct subjects layers, const char *package) {
    VEC_EACH (const struct subject, layer, layers)
        if (name_is_within(layer->name, package))
            return true;
    return false;
}

/* Importing a module runs the packages above it first, so it leads wherever they do. */
static void queue_submodules(const struct graph *graph, struct station *stations,
                             const struct vertex *package, struct vertices *queue) {
    size_t len = strlen(package->name);
    for (size_t i = package->number + 1; i < graph->vertices.count; i++) {
        struct vertex *vertex = graph->vertices.items[i];
        if (strncmp(vertex->name, package->name, len) != 0)
            return;
        if (vertex->name[len] == '.' && !stations[i].next) {
            stations[i].next = stations[package->number].next;
            VEC_PUSH(&graph->index->arena, *queue, vertex);
        }
    }
}

/* Walks back from a layer, through the project's modules that are in none. A way that passes
 * another layer is reported at the step that climbs. */
static void check_layer(const struct graph *graph, struct rule *rule, struct station *stations,
                        const struct subject *layer) {
    struct arena *arena = &graph->index->arena;
    struct vertices queue = {0};
    VEC_EACH (struct vertex *, vertex, graph->vertices) {
        stations[(*vertex)->number].next = NULL;
        if (stations[(*vertex)->number].layer == layer)
            VEC_PUSH(arena, queue, *vertex);
    }
    for (size_t i = 0; i < queue.count; i++) {
        VEC_EACH (struct edge *, edge, queue.items[i]->in) {
            struct station *from = &stations[(*edge)->from->number];
            if (from->path && from->layer && from->layer->rank > layer->rank) {
                add_climb(graph->index, rule, stations, *edge);
            } else if (from->path && !from->layer && !from->next) {
                from->next = *edge;
                VEC_PUSH(arena, queue, (*edge)->from);
                if (!holds_a_layer(rule->subjects, (*edge)->from->name))
                    queue_submodules(graph, stations, (*edge)->from, &queue);
            }
        }
    }
}

static bool has_violation_at(const struct rule *rule, const struct use *use) {
    VEC_EACH (const struct violation, violation, rule->violations)
        if (violation->line == use->line && cstr_equal(violation->path, use->file->path))
            return true;
    return false;
}

/* A string may be handed to code that imports by it. */
static void note_strings(struct index *index, struct rule *rule, const struct subject *layer) {
    struct uses uses = occurrences_of_target(index, layer->name);
    VEC_EACH (const struct use, use, uses) {
        const char *module = use->file->module->name;
        const struct subject *own = layer_of(rule->subjects, module);
        if (use->role != USE_STRING || !own || own->rank <= layer->rank ||
            has_violation_at(rule, use) || name_is_within(own->name, layer->name))
            continue;
        const char *message = arena_format(
            &index->arena, "%s may import %s, which is a higher layer", module, layer->name);
        VEC_PUSH(&index->arena, rule->violations,
                 (struct violation){use->file->path, use->line, layer->name, message,
                                    .is_possible = true});
    }
}

void rule_check_layers(struct index *index, struct rule *rule) {
    struct graph graph = graph_load(index, rule->import_kinds);
    struct station *stations = ARENA_ARRAY(&index->arena, struct station, graph.vertices.count);
    VEC_EACH (struct vertex *, vertex, graph.vertices)
        stations[(*vertex)->number] = (struct station){layer_of(rule->subjects, (*vertex)->name),
                                                       project_path(index, (*vertex)->module)};
    VEC_EACH (const struct subject, layer, rule->subjects) {
        check_layer(&graph, rule, stations, layer);
        note_strings(index, rule, layer);
    }
}

void rule_check_cycles(struct index *index, struct rule *rule) {
    struct filter filter = {0};
    VEC_EACH (const struct subject, subject, rule->subjects)
        VEC_PUSH(&index->arena, filter.packages, subject->name);
    struct cycles_answer answer = imports_cycles(index, rule->import_kinds, &filter, 0);
    VEC_EACH (const struct cycle, cycle, answer.cycles) {
        const struct edge *first = cycle->loop.items[0];
        const char *path = project_path(index, first->importer);
        const char *message =
            arena_format(&index->arena, "%s is one of %zu modules that import each other",
                         first->from->name, cycle->modules.count);
        VEC_PUSH(&index->arena, rule->violations,
                 (struct violation){path ? path : first->importer->path, (int)first->line,
                                    first->from->name, message, cycle->loop});
    }
}
