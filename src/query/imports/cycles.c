#include "query/imports/cycles.h"

#include <stdint.h>

/* What the searches note about a vertex. */
struct note {
    size_t group; /* counts from 1; 0 until it is known, and again once it is ruled out */
    size_t order, lowest, next_edge; /* Tarjan's; `order` counts from 1 */
    size_t importers;                /* those still in its group */
    const struct vertex *searcher;   /* the last start that reached it, */
    struct edge *by;                 /* how, */
    size_t distance;                 /* and in how many steps */
};

struct finder {
    struct arena *arena;
    struct note *notes;
    struct vertices path, waiting, queue; /* each has room for every vertex */
    size_t visited, groups;
    struct cycles found;
};

static struct note *note_of(const struct finder *finder, const struct vertex *vertex) {
    return &finder->notes[vertex->number];
}

static void push(struct vertices *stack, struct vertex *vertex) {
    stack->items[stack->count++] = vertex;
}

static void visit(struct finder *finder, struct vertex *vertex) {
    struct note *note = note_of(finder, vertex);
    note->order = note->lowest = ++finder->visited;
    push(&finder->path, vertex);
    push(&finder->waiting, vertex);
}

static void close_group(struct finder *finder, const struct vertex *root) {
    struct cycle cycle = {0};
    finder->groups++;
    for (struct vertex *member = NULL; member != root;) {
        member = finder->waiting.items[--finder->waiting.count];
        note_of(finder, member)->group = finder->groups;
        VEC_PUSH(finder->arena, cycle.modules, member);
    }
    if (cycle.modules.count > 1)
        VEC_PUSH(finder->arena, finder->found, cycle);
}

static void lower(struct note *note, size_t order) {
    note->lowest = order < note->lowest ? order : note->lowest;
}

/* Tarjan's algorithm, with a stack of its own. */
static void find_groups_from(struct finder *finder, struct vertex *start) {
    struct vertices *path = &finder->path;
    for (visit(finder, start); path->count;) {
        struct vertex *vertex = path->items[path->count - 1];
        struct note *note = note_of(finder, vertex);
        if (note->next_edge < vertex->out.count) {
            struct vertex *next = vertex->out.items[note->next_edge++]->to;
            if (!note_of(finder, next)->order)
                visit(finder, next);
            else if (!note_of(finder, next)->group)
                lower(note, note_of(finder, next)->order);
            continue;
        }
        if (--path->count)
            lower(note_of(finder, path->items[path->count - 1]), note->lowest);
        if (note->lowest == note->order)
            close_group(finder, vertex);
    }
}

/* Replaces the cycle's loop if there is a shorter one through `start`. */
static void try_loop_through(struct finder *finder, struct cycle *cycle, struct vertex *start) {
    size_t shortest = cycle->loop.count ? cycle->loop.count : SIZE_MAX;
    size_t group = note_of(finder, start)->group;
    note_of(finder, start)->distance = 0;
    finder->queue.count = 0;
    push(&finder->queue, start);
    for (size_t i = 0; i < finder->queue.count; i++) {
        size_t length = note_of(finder, finder->queue.items[i])->distance + 1;
        if (length >= shortest)
            return;
        VEC_EACH (struct edge *, edge, finder->queue.items[i]->out) {
            struct note *next = note_of(finder, (*edge)->to);
            if ((*edge)->to == start) {
                cycle->loop = (struct edges){ARENA_ARRAY(finder->arena, struct edge *, length),
                                             length, length};
                for (struct edge *step = *edge; length > 0; step = note_of(finder, step->from)->by)
                    cycle->loop.items[--length] = step;
                return;
            }
            if (next->group != group || next->searcher == start)
                continue;
            next->searcher = start;
            next->by = *edge;
            next->distance = length;
            push(&finder->queue, (*edge)->to);
        }
    }
}

/* Takes a vertex out of its group, and then each one that is left with no importer, since no other
 * loop can pass through those. This keeps one long ring from taking quadratic time. */
static void rule_out(struct finder *finder, struct vertex *vertex) {
    size_t group = note_of(finder, vertex)->group;
    note_of(finder, vertex)->group = 0;
    for (push(&finder->path, vertex); finder->path.count;) {
        struct edges out = finder->path.items[--finder->path.count]->out;
        VEC_EACH (struct edge *, edge, out) {
            struct note *next = note_of(finder, (*edge)->to);
            if (next->group == group && --next->importers == 0) {
                next->group = 0;
                push(&finder->path, (*edge)->to);
            }
        }
    }
}

static int compare_numbers(const void *a, const void *b) {
    size_t first = (*(struct vertex *const *)a)->number;
    size_t second = (*(struct vertex *const *)b)->number;
    return COMPARE(first, second);
}

static void describe(struct finder *finder, struct cycle *cycle) {
    VEC_SORT(cycle->modules, compare_numbers);
    VEC_EACH (struct vertex *, member, cycle->modules) {
        VEC_EACH (struct edge *, edge, (*member)->out) {
            struct note *next = note_of(finder, (*edge)->to);
            if (next->group == note_of(finder, *member)->group) {
                next->importers++;
                VEC_PUSH(finder->arena, cycle->edges, *edge);
            }
        }
    }
    VEC_EACH (struct vertex *, member, cycle->modules) {
        if (note_of(finder, *member)->group) {
            try_loop_through(finder, cycle, *member);
            rule_out(finder, *member);
        }
    }
}

static int compare_cycles(const void *a, const void *b) {
    const struct vertices *first = &((const struct cycle *)a)->modules;
    const struct vertices *second = &((const struct cycle *)b)->modules;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return compare_numbers(first->items, second->items);
}

struct cycles cycles_find(const struct graph *graph) {
    struct arena *arena = &graph->index->arena;
    size_t count = graph->vertices.count;
    struct finder finder = {arena,
                            ARENA_ARRAY(arena, struct note, count),
                            {ARENA_ARRAY(arena, struct vertex *, count)},
                            {ARENA_ARRAY(arena, struct vertex *, count)},
                            {ARENA_ARRAY(arena, struct vertex *, count)}};
    VEC_EACH (struct vertex *, vertex, graph->vertices)
        if (!note_of(&finder, *vertex)->order)
            find_groups_from(&finder, *vertex);
    VEC_EACH (struct cycle, cycle, finder.found)
        describe(&finder, cycle);
    VEC_SORT(finder.found, compare_cycles);
    return finder.found;
}
