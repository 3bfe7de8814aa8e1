#include "query/navigate/calls.h"

#include "query/navigate/family.h"
#include "semantic/symbols/resolve.h"

struct search {
    struct index *index;
    const struct symbol *goal; /* or NULL */
    bool guesses;
    struct call_edges edges;
    struct map visited, guessed, families;
    struct map substitutes; /* by member: the struct symbols that may run in its place */
    size_t depth, before;   /* for the edges of the caller in hand */
};

static bool is_function(const struct symbol *symbol) {
    return symbol->kind == KIND_FUNCTION || symbol->kind == KIND_METHOD;
}

static void add(struct search *search, const struct use *use, const struct symbol *callee,
                enum call_kind kind) {
    VEC_PUSH(&search->index->arena, search->edges,
             (struct call_edge){*use, callee, kind, search->depth, search->before});
}

static const struct symbols *substitutes_of(struct search *search, const struct symbol *member) {
    struct index *index = search->index;
    struct symbols *found = map_get(&search->substitutes, symbol_key(member));
    if (found)
        return found;
    found = ARENA_NEW(&index->arena, struct symbols);
    struct family family = family_of(index, member);
    struct symbols lists[] = {family_hiders(&family), family_implementations(index, member)};
    struct map seen = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        VEC_EACH (const struct symbol *, other, lists[i])
            if ((*other)->module->origin == ORIGIN_PROJECT &&
                map_add(&seen, &index->arena, symbol_key(*other)))
                VEC_PUSH(&index->arena, *found, *other);
    map_put(&search->substitutes, &index->arena, symbol_key(member), found);
    return found;
}

static void add_overrides(struct search *search, const struct use *use,
                          const struct symbol *member) {
    struct index *index = search->index;
    if (!symbol_is_member(member) || use->flags & OCCURRENCE_IS_EXACT)
        return;
    VEC_EACH (const struct symbol *, other, *substitutes_of(search, member)) {
        struct family *family = map_get(&search->families, symbol_key(*other));
        if (!family) {
            family = ARENA_NEW(&index->arena, struct family);
            *family = family_of(index, *other);
            map_put(&search->families, &index->arena, symbol_key(*other), family);
        }
        if (family_is_reached(family, member, use))
            add(search, use, *other, CALL_OVERRIDE);
    }
}

static void add_unknown(struct search *search, const struct use *use) {
    struct index *index = search->index;
    if (!search->goal && use->role == USE_CALL)
        add(search, use, NULL, CALL_UNKNOWN);
    if (!search->guesses || use->receiver ||
        !map_add(&search->guessed, &index->arena, str_from(use->name)))
        return;
    struct symbols namesakes = family_namesakes(index, use->name);
    VEC_EACH (const struct symbol *, other, namesakes)
        if ((*other)->module->origin == ORIGIN_PROJECT || *other == search->goal)
            add(search, use, *other, CALL_UNKNOWN);
}

static void add_use(struct search *search, const struct use *use) {
    bool is_call = use->role == USE_CALL || use->role >= USE_IMPLIED;
    if (!is_call && use->role != USE_READ && use->role != USE_WRITE)
        return;
    if (!use->target) {
        add_unknown(search, use);
        return;
    }
    const struct symbol *callee = resolve_link_target(search->index, use->target);
    if (use->role == USE_CONSTRUCTION && (!callee || callee->module->origin == ORIGIN_STDLIB))
        return;
    if (is_call || (callee && callee->kind == KIND_PROPERTY))
        add(search, use, callee, CALL_DIRECT);
    else if (callee && use->role == USE_READ && is_function(callee))
        add(search, use, callee, CALL_HANDED_ON);
    else
        return;
    if (callee)
        add_overrides(search, use, callee);
}

static void visit(struct search *search, const struct symbol *caller) {
    if (!map_add(&search->visited, &search->index->arena, symbol_key(caller)))
        return;
    struct uses uses = occurrences_of_user(search->index, caller->fullname);
    VEC_EACH (const struct use, use, uses)
        if (use->file->module == caller->module)
            add_use(search, use);
}

/* Returns the number of the edge that reaches the goal, from 1; or 0. */
static size_t walk(struct search *search, const struct symbol *start, size_t most_depth) {
    search->depth = 1;
    visit(search, start);
    for (size_t i = 0; i < search->edges.count; i++) {
        const struct call_edge edge = search->edges.items[i];
        if (symbol_equal(edge.callee, search->goal))
            return i + 1;
        search->depth = edge.depth + 1;
        search->before = i + 1;
        if (edge.callee && edge.depth < most_depth &&
            edge.callee->module->origin == ORIGIN_PROJECT &&
            (is_function(edge.callee) || edge.callee->kind == KIND_PROPERTY))
            visit(search, edge.callee);
    }
    return 0;
}

struct call_edges calls_from(struct index *index, const struct symbol *caller, size_t most_depth) {
    struct search search = {index};
    walk(&search, caller, most_depth);
    return search.edges;
}

struct call_edges calls_chain(struct index *index, const struct symbol *from,
                              const struct symbol *to) {
    struct search search = {index, to};
    size_t last = walk(&search, from, SIZE_MAX);
    if (!last) {
        search = (struct search){index, to, true, .substitutes = search.substitutes,
                                 .families = search.families};
        last = walk(&search, from, SIZE_MAX);
    }
    size_t length = last ? search.edges.items[last - 1].depth : 0;
    struct call_edges chain = {ARENA_ARRAY(&index->arena, struct call_edge, length), length,
                               length};
    for (; last; last = search.edges.items[last - 1].before)
        chain.items[--length] = search.edges.items[last - 1];
    return chain;
}
