#include "query/imports/graph.h"

#include "semantic/frameworks/traits.h"
#include "semantic/symbols/files.h"
#include "sql.h"

const char *const import_kind_names[] = {"eager", "deferred", "typing", "implied", NULL};

static struct vertex *vertex_named(struct graph *graph, struct str name) {
    struct vertex *vertex = map_get(&graph->by_name, name);
    if (vertex)
        return vertex;
    struct arena *arena = &graph->index->arena;
    vertex = ARENA_NEW(arena, struct vertex);
    *vertex = (struct vertex){arena_cstr(arena, name), index_module(graph->index, name),
                              graph->vertices.count};
    map_put(&graph->by_name, arena, str_from(vertex->name), vertex);
    VEC_PUSH(arena, graph->vertices, vertex);
    return vertex;
}

static void add_edge(struct graph *graph, struct edge edge) {
    struct edge *kept = ARENA_NEW(&graph->index->arena, struct edge);
    *kept = edge;
    VEC_PUSH(&graph->index->arena, graph->edges, kept);
}

static int compare_vertices(const void *a, const void *b) {
    return strcmp((*(struct vertex *const *)a)->name, (*(struct vertex *const *)b)->name);
}

/* Between the same two vertices, the strongest kind comes first. */
static int compare_edges(const void *first, const void *second) {
    const struct edge *a = *(struct edge *const *)first;
    const struct edge *b = *(struct edge *const *)second;
    int order = COMPARE(a->from->number, b->from->number);
    if (!order)
        order = COMPARE(a->to->number, b->to->number);
    if (!order)
        order = (int)a->kind - (int)b->kind;
    if (!order)
        order = strcmp(a->importer->name, b->importer->name);
    return order ? order : COMPARE(a->line, b->line);
}

/* Puts everything in the order of the names, merges parallel edges, and links the rest in. */
static void finish(struct graph *graph) {
    struct arena *arena = &graph->index->arena;
    VEC_SORT(graph->vertices, compare_vertices);
    for (size_t i = 0; i < graph->vertices.count; i++)
        graph->vertices.items[i]->number = i;
    VEC_SORT(graph->edges, compare_edges);
    size_t kept = 0;
    for (size_t i = 0; i < graph->edges.count; i++) {
        struct edge *edge = graph->edges.items[i];
        struct edge *last = kept ? graph->edges.items[kept - 1] : NULL;
        if (last && last->from == edge->from && last->to == edge->to) {
            last->count += edge->count;
            last->is_found |= edge->is_found;
            last->is_missing = !last->is_found && (last->is_missing || edge->is_missing);
            continue;
        }
        graph->edges.items[kept++] = edge;
        VEC_PUSH(arena, edge->from->out, edge);
        VEC_PUSH(arena, edge->to->in, edge);
    }
    graph->edges.count = kept;
}

struct graph graph_load(struct index *index, unsigned kinds) {
    struct graph graph = {index};
    struct modules modules = index_modules(index, NULL);
    VEC_EACH (struct module *, module, modules)
        vertex_named(&graph, str_from((*module)->name));
    enum { MODULE, TARGET, KIND, FOUND, IS_MISSING, LINE };
    sqlite3_stmt *row = db_query(index->db, sql_all_imports, VALUES(index_version(index)));
    while (db_next(index->db, row)) {
        struct module *importer = index_module_by_id(index, db_int(row, MODULE));
        struct vertex *from = vertex_named(&graph, str_from(importer->name));
        struct vertex *to = vertex_named(&graph, db_str(row, TARGET));
        uint64_t kind = (uint64_t)db_int(row, KIND);
        if (kind > IMPORT_IMPLIED || !(kinds & 1U << kind))
            continue;
        bool is_line_made_up = kind == IMPORT_IMPLIED && cstr_equal(to->name, "builtins");
        add_edge(&graph, (struct edge){from, to, (enum import_kind)kind, db_int(row, FOUND),
                                       db_int(row, IS_MISSING), importer,
                                       is_line_made_up ? 0 : db_int(row, LINE), 1});
    }
    finish(&graph);
    return graph;
}

static struct str folded_name(const char *name, size_t depth) {
    size_t len = 0;
    while (name[len] && !(name[len] == '.' && depth && --depth == 0))
        len++;
    return (struct str){name, len};
}

struct graph graph_fold(struct index *index, struct edges edges, size_t depth) {
    struct graph graph = {index};
    VEC_EACH (struct edge *, item, edges) {
        struct edge edge = **item;
        struct str from = folded_name(edge.from->name, depth);
        struct str to = folded_name(edge.to->name, depth);
        if (str_equal(from, to))
            continue;
        edge.from = vertex_named(&graph, from);
        edge.to = vertex_named(&graph, to);
        add_edge(&graph, edge);
    }
    finish(&graph);
    return graph;
}

struct vertices graph_select(const struct graph *graph, const char *name, bool with_submodules) {
    struct vertices selected = {0};
    struct filter within = {{&name, 1}};
    VEC_EACH (struct vertex *, vertex, graph->vertices)
        if (with_submodules ? filter_accepts(&within, (*vertex)->name, NULL)
                            : cstr_equal((*vertex)->name, name))
            VEC_PUSH(&graph->index->arena, selected, *vertex);
    return selected;
}

static bool *marks_for(const struct graph *graph, struct vertices marked) {
    bool *marks = ARENA_ARRAY(&graph->index->arena, bool, graph->vertices.count);
    VEC_EACH (struct vertex *, vertex, marked)
        marks[(*vertex)->number] = true;
    return marks;
}

/* The marked vertices, each once, with room to queue all the others. */
static struct vertices queue_of(const struct graph *graph, const bool *marks) {
    size_t count = graph->vertices.count;
    struct vertices queue = {ARENA_ARRAY(&graph->index->arena, struct vertex *, count), 0, count};
    for (size_t i = 0; i < count; i++)
        if (marks[i])
            queue.items[queue.count++] = graph->vertices.items[i];
    return queue;
}

/* What is imported and not installed still has an origin, by its name. */
static bool is_listed(const struct graph *graph, const struct filter *filter,
                      const struct vertex *vertex) {
    if (vertex->module || !filter->origins)
        return filter_accepts(filter, vertex->name, vertex->module);
    const char *top =
        arena_cstr(&graph->index->arena, (struct str){vertex->name, strcspn(vertex->name, ".")});
    const struct module *package = index_module(graph->index, str_from(top));
    enum origin origin = package                                         ? package->origin
                         : !*top || files_has_package(graph->index, top) ? ORIGIN_PROJECT
                         : trait_matches(TRAIT_STANDARD_MODULE, top)     ? ORIGIN_STDLIB
                                                                         : ORIGIN_THIRD_PARTY;
    return filter_accepts(filter, vertex->name, &(struct module){.origin = origin});
}

struct reach graph_reach(const struct graph *graph, struct vertices start, bool is_reverse,
                         bool is_transitive, const struct filter *filter) {
    struct arena *arena = &graph->index->arena;
    bool *is_met = marks_for(graph, start);
    struct vertices queue = queue_of(graph, is_met);
    size_t start_count = queue.count;
    struct reach reach = {0};
    for (size_t i = 0; i < (is_transitive ? queue.count : start_count); i++) {
        struct edges edges = is_reverse ? queue.items[i]->in : queue.items[i]->out;
        VEC_EACH (struct edge *, edge, edges) {
            struct vertex *far = is_reverse ? (*edge)->from : (*edge)->to;
            bool is_new = !is_met[far->number];
            if (is_new)
                queue.items[queue.count++] = far;
            is_met[far->number] = true;
            if (!is_listed(graph, filter, far))
                continue;
            VEC_PUSH(arena, reach.all, *edge);
            if (is_new || i < start_count)
                VEC_PUSH(arena, reach.first, *edge);
        }
    }
    return reach;
}

/* The best way found to a vertex. */
struct way {
    struct edge *last;
    size_t length;
    uint64_t lateness;
};

static struct way extend(struct way way, struct edge *edge) {
    /* One import that never runs is worse than any number that run late. */
    uint64_t lateness = edge->kind == IMPORT_TYPING ? UINT32_MAX : edge->kind == IMPORT_DEFERRED;
    return (struct way){edge, way.length + 1, way.lateness + lateness};
}

static bool is_better(struct way way, struct way other) {
    return !other.last || way.length < other.length ||
           (way.length == other.length && way.lateness < other.lateness);
}

struct edges graph_chain(const struct graph *graph, struct vertices from, struct vertices to) {
    struct arena *arena = &graph->index->arena;
    const bool *is_start = marks_for(graph, from);
    const bool *is_goal = marks_for(graph, to);
    struct way *ways = ARENA_ARRAY(arena, struct way, graph->vertices.count);
    struct vertices queue = queue_of(graph, is_start);
    struct way best = {0};
    for (size_t i = 0; i < queue.count; i++) {
        VEC_EACH (struct edge *, edge, queue.items[i]->out) {
            struct way way = extend(ways[queue.items[i]->number], *edge);
            size_t next = (*edge)->to->number;
            if (is_goal[next] && is_better(way, best))
                best = way;
            if (is_start[next] || !is_better(way, ways[next]))
                continue;
            if (!ways[next].last)
                queue.items[queue.count++] = (*edge)->to;
            ways[next] = way;
        }
    }
    struct edges chain = {ARENA_ARRAY(arena, struct edge *, best.length), best.length, best.length};
    for (struct way way = best; way.last; way = ways[way.last->from->number])
        chain.items[way.length - 1] = way.last;
    return chain;
}
