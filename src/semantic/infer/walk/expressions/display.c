/* Expressions that make something new: displays, comprehensions and lambdas. */
#include "semantic/infer/walk/walker.h"

#include "semantic/infer/values/operation.h"

static const struct type *or_never(const struct type *type) {
    return type ? type : &type_never;
}

static struct object walk_tuple(struct walker *walker, const struct syntax *node) {
    enum { MOST_ITEMS = 64 };
    struct job *job = walker->job;
    struct type *tuple = type_new(job->arena, TYPE_TUPLE);
    bool is_open = node->count > MOST_ITEMS;
    SYNTAX_EACH (item, node) {
        bool is_starred = item->kind == SYNTAX_STARRED;
        const struct type *type = walk_expression(walker, is_starred ? item->child[0] : item).type;
        if (is_starred)
            imply_iteration(walker, item, type, false);
        const struct type *spread = is_starred ? shape_tuple(job, shape_expand(job, type)) : NULL;
        is_open |= is_starred && !spread;
        if (!spread)
            VEC_PUSH(job->arena, tuple->items,
                     is_starred ? operation_iterate(job, type, false) : type);
        else
            VEC_EACH (const struct type *, element, spread->items)
                VEC_PUSH(job->arena, tuple->items, *element);
    }
    if (!is_open)
        return object_of(shape_bounded(tuple));
    return object_of(
        shape_instance(job, STR("builtins.tuple"), operation_iterate(job, tuple, false), NULL));
}

static const struct type *wanted_part(struct job *job, const struct type *wanted, struct str class,
                                      size_t position) {
    return wanted ? shape_argument(job, shape_expand(job, shape_without_none(job, wanted)), class,
                                   position)
                  : NULL;
}

/* The keys, or at position 1 the values, that a ** takes out. */
static const struct type *mapping_part(struct job *job, const struct type *mapping,
                                       size_t position) {
    const struct type *part =
        shape_argument(job, shape_upper(job, mapping), STR("typing.Mapping"), position);
    return part ? part : &type_any;
}

static struct object walk_dict(struct walker *walker, const struct syntax *node,
                               const struct type *wanted) {
    struct job *job = walker->job;
    walk_keys(walker, node, wanted);
    wanted = wanted_part(job, wanted, STR("typing.Mapping"), 1);
    const struct type *parts[2] = {0};
    SYNTAX_EACH (item, node) {
        const struct type *first = walk_expression(walker, item->child[0]).type;
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            const struct type *part = item->kind != SYNTAX_PAIR ? mapping_part(job, first, i)
                                      : i ? walk_wanted(walker, item->child[1], wanted).type
                                          : first;
            parts[i] = shape_join(job, parts[i], part ? part : &type_any);
        }
    }
    return object_of(
        shape_instance(job, STR("builtins.dict"), or_never(parts[0]), or_never(parts[1])));
}

struct object walk_display(struct walker *walker, const struct syntax *node,
                           const struct type *wanted) {
    struct job *job = walker->job;
    if (node->kind == SYNTAX_TUPLE || node->kind == SYNTAX_DICT)
        return node->kind == SYNTAX_TUPLE ? walk_tuple(walker, node)
                                          : walk_dict(walker, node, wanted);
    const struct type *element = NULL;
    wanted = wanted_part(job, wanted, STR("typing.Iterable"), 0);
    SYNTAX_EACH (item, node) {
        bool is_starred = item->kind == SYNTAX_STARRED;
        const struct type *type =
            walk_wanted(walker, is_starred ? item->child[0] : item, wanted).type;
        if (is_starred)
            imply_iteration(walker, item, type, false);
        element = shape_join(job, element, is_starred ? operation_iterate(job, type, false) : type);
    }
    return object_of(
        shape_instance(job, node->kind == SYNTAX_LIST ? STR("builtins.list") : STR("builtins.set"),
                       or_never(element), NULL));
}

static struct str class_made_by(const struct syntax *comprehension, bool is_async) {
    switch (comprehension->kind) {
    case SYNTAX_LIST_COMPREHENSION:
        return STR("builtins.list");
    case SYNTAX_SET_COMPREHENSION:
        return STR("builtins.set");
    case SYNTAX_DICT_COMPREHENSION:
        return STR("builtins.dict");
    default:
        return is_async ? STR("typing.AsyncGenerator") : STR("typing.Generator");
    }
}

struct object walk_comprehension(struct walker *walker, const struct syntax *node) {
    struct job *job = walker->job;
    struct scope *around = walker->scope;
    struct mark mark = flow_mark(&walker->flow);
    bool is_async = false;
    SYNTAX_EACH_FROM (clause, node, 1) {
        /* The first iterable is read outside. */
        const struct type *iterable = walk_expression(walker, clause->child[1]).type;
        if (walker->scope == around)
            walker->scope = scope_of_expression(job, around, node);
        is_async |= clause->flags & SYNTAX_IS_ASYNC;
        imply_iteration(walker, clause->child[1], iterable, clause->flags & SYNTAX_IS_ASYNC);
        walk_target(walker, clause->child[0],
                    object_of(operation_iterate(job, iterable, clause->flags & SYNTAX_IS_ASYNC)));
        SYNTAX_EACH_FROM (condition, clause, 2)
            flow_apply(&walker->flow, walk_test(walker, condition).yes);
    }
    const struct syntax *item = node->child[0];
    bool is_pair = item->kind == SYNTAX_PAIR;
    bool is_unpacked = item->kind == SYNTAX_STARRED || item->kind == SYNTAX_DOUBLE_STARRED;
    const struct type *first =
        walk_expression(walker, is_pair || is_unpacked ? item->child[0] : item).type;
    const struct type *second = is_pair ? walk_expression(walker, item->child[1]).type : NULL;
    if (item->kind == SYNTAX_STARRED) {
        imply_iteration(walker, item, first, false);
        first = operation_iterate(job, first, false);
    } else if (is_unpacked) {
        second = mapping_part(job, first, 1);
        first = mapping_part(job, first, 0);
    }
    walker->scope = around;
    struct flow_facts facts = flow_take(&walker->flow, mark);
    if (around->unit->source.tree->module->content & SYNTAX_HOLDS_WALRUS)
        flow_apply(&walker->flow, flow_merge_two(&walker->flow, facts, (struct flow_facts){0}));
    return object_of(shape_instance(job, class_made_by(node, is_async), first, second));
}

const struct type *walk_lambda(struct walker *walker, const struct syntax *node,
                               const struct type *wanted) {
    struct job *job = walker->job;
    struct scope *around = walker->scope, *scope = scope_of_expression(job, around, node);

    struct type *callable = type_new(job->arena, TYPE_CALLABLE);
    struct mark mark = flow_mark(&walker->flow);
    SYNTAX_EACH (parameter, node->child[0]) {
        const struct syntax *initial = parameter->child[PARAMETER_DEFAULT];
        const struct type *passed = invoke_passes(job, wanted, callable->fields.count);
        enum parameter_kind kind = syntax_parameter_kind(parameter);
        const struct type *type = initial ? walk_expression(walker, initial).type : &type_any;
        if (passed && kind <= PARAMETER_POSITIONAL)
            type = passed;
        else if (initial)
            type = shape_unite(job, type, &type_any);
        VEC_PUSH(job->arena, callable->fields,
                 (struct type_field){parameter->name, &type_any, kind, initial});
        walker_start_with(walker, scope_binding(job, scope, parameter->name), object_of(type));
    }
    const struct type *yields = walker->yields;
    walker->scope = scope;
    callable->inner = walk_expression(walker, node->child[1]).type;
    if (node->flags & SYNTAX_IS_GENERATOR)
        callable->inner = &type_any;
    walker->scope = around;
    walker->yields = yields;
    flow_undo(&walker->flow, mark);
    return shape_bounded(callable);
}

struct object walk_wanted(struct walker *walker, const struct syntax *node,
                          const struct type *wanted) {
    bool is_display = node->kind == SYNTAX_LIST || node->kind == SYNTAX_DICT;
    if (!wanted || (node->kind != SYNTAX_LAMBDA && !(is_display && node->count)))
        return walk_expression(walker, node);
    walker->job->depth++;
    struct object object = is_display ? walk_display(walker, node, wanted)
                                      : object_of(walk_lambda(walker, node, wanted));
    walker->job->depth--;
    record_type(walker, node, node->kind == SYNTAX_DICT ? wanted : object.type);
    return object;
}
