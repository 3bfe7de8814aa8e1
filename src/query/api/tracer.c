#include "query/api/tracer.h"

#include "query/api/slots.h"
#include "semantic/symbols/exports.h"
#include "semantic/symbols/resolve.h"

/* An alias or a class. Its causes only ever grow, so they come to the same in any order. */
struct trace_node {
    const struct symbol *symbol;
    struct trace trace;
    VEC(struct trace_node *) users;
};

/* Gathers the nodes that a type names. */
struct mentions {
    struct tracer *tracer;
    const struct symbol *left_out;
    VEC(struct trace_node *) nodes;
};

static struct trace_node *node_of(struct tracer *tracer, const struct symbol *symbol) {
    struct arena *arena = &tracer->api->index->arena;
    struct trace_node *node = map_get(&tracer->nodes, symbol_key(symbol));
    if (!node) {
        node = ARENA_NEW(arena, struct trace_node);
        node->symbol = symbol;
        map_put(&tracer->nodes, arena, symbol_key(symbol), node);
        VEC_PUSH(arena, tracer->unread, node);
    }
    return node;
}

static bool is_traced(const struct tracer *tracer, const struct symbol *symbol) {
    return symbol->kind == KIND_ALIAS || (symbol->kind == KIND_CLASS && tracer->is_strict &&
                                          api_owns(tracer->api, symbol->module));
}

static const struct type *gather(void *context, const struct type *type) {
    struct mentions *mentions = context;
    struct index *index = mentions->tracer->api->index;
    const struct symbol *named =
        type->kind == TYPE_NAMED ? resolve_type_str(index, type->name) : NULL;
    if (named && named != mentions->left_out && is_traced(mentions->tracer, named))
        VEC_PUSH(&index->arena, mentions->nodes, node_of(mentions->tracer, named));
    return type_map(&index->arena, type, gather, mentions);
}

static void merge(struct trace *into, struct trace trace) {
    into->causes |= trace.causes;
    if (!into->culprit && trace.causes & CAUSE_INCOMPLETE_CLASS)
        into->culprit = trace.culprit;
}

static void raise_causes(struct tracer *tracer, struct trace_node *node, struct trace trace) {
    if (node->symbol->kind == KIND_CLASS)
        trace.causes = causes_of_gaps(trace.causes) ? CAUSE_INCOMPLETE_CLASS : 0;
    if (trace.causes & ~node->trace.causes) {
        merge(&node->trace, trace);
        VEC_PUSH(&tracer->api->index->arena, tracer->raised, node);
    }
}

/* What a node passes on to those that name it. */
static struct trace trace_of(const struct trace_node *node) {
    return (struct trace){node->trace.causes,
                          node->trace.culprit ? node->trace.culprit : node->symbol};
}

static void read_type(struct tracer *tracer, struct trace_node *node,
                      const struct symbol *definition, struct annotation type) {
    struct index *index = tracer->api->index;
    struct mentions mentions = {tracer, node->symbol};
    gather(&mentions, index_type(index, type.text));
    raise_causes(tracer, node, (struct trace){type.any_causes, definition});
    VEC_EACH (struct trace_node *, named, mentions.nodes) {
        VEC_PUSH(&index->arena, (*named)->users, node);
        raise_causes(tracer, node, trace_of(*named));
    }
}

static void read_slots(struct tracer *tracer, struct trace_node *node,
                       const struct symbol *definition) {
    struct slots slots = slots_of(tracer->api->index, definition, tracer->is_strict);
    VEC_EACH (const struct slot, slot, slots)
        read_type(tracer, node, definition, slot->type);
}

static void read_node(struct tracer *tracer, struct trace_node *node) {
    struct index *index = tracer->api->index;
    read_slots(tracer, node, node->symbol);
    if (node->symbol->kind != KIND_CLASS)
        return;
    VEC_EACH (const struct dict_key, key, symbol_declaration(index, node->symbol)->keys)
        read_type(tracer, node, node->symbol, key->type);
    struct symbols table = symbol_table(index, node->symbol);
    VEC_EACH (const struct symbol *, entry, table)
        if (member_is_public(index, *entry))
            read_slots(tracer, node, *entry);
}

static void settle(struct tracer *tracer) {
    while (tracer->unread.count)
        read_node(tracer, tracer->unread.items[--tracer->unread.count]);
    while (tracer->raised.count) {
        const struct trace_node *node = tracer->raised.items[--tracer->raised.count];
        VEC_EACH (struct trace_node *, user, node->users)
            raise_causes(tracer, *user, trace_of(node));
    }
}

struct trace tracer_follow(struct tracer *tracer, const char *type, const struct symbol *within) {
    struct mentions mentions = {tracer, within};
    gather(&mentions, index_type(tracer->api->index, type));
    settle(tracer);
    struct trace trace = {0};
    VEC_EACH (struct trace_node *, node, mentions.nodes)
        merge(&trace, (*node)->trace);
    return trace;
}
