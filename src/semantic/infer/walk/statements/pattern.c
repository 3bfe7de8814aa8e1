/* The `match` statement. */
#include "semantic/infer/walk/walker.h"

#include "semantic/infer/values/declared.h"
#include "semantic/infer/values/narrow.h"
#include "semantic/infer/values/operation.h"

static struct narrowing walk_pattern(struct walker *walker, const struct syntax *node,
                                     const struct type *subject);

static bool is_never(const struct type *type) {
    return type->kind == TYPE_NEVER;
}

static struct narrowing walk_alternatives(struct walker *walker, const struct syntax *node,
                                          const struct type *subject) {
    struct flow *flow = &walker->flow;
    struct mark mark = flow_mark(flow);
    struct branches branches = {0};
    struct narrowing all = {&type_never, subject};
    SYNTAX_EACH (alternative, node) {
        struct narrowing one =
            walk_pattern(walker, alternative, is_never(all.no) ? subject : all.no);
        all = (struct narrowing){shape_unite(walker->job, all.yes, one.yes), one.no};
        VEC_PUSH(walker->job->arena, branches, flow_take(flow, mark));
    }
    flow_apply(flow, flow_merge(flow, branches));
    return all;
}

/* The type that a class pattern's positional part gets. */
static const struct type *positional_type(struct job *job, const struct type *instance,
                                          size_t position) {
    const struct type *tuple = shape_tuple(job, instance);
    if (instance->kind == TYPE_NAMED && str_starts_with(instance->name, STR("builtins.")) &&
        !position)
        return instance;
    const struct type *names = access_type(job, instance, STR("__match_args__"));
    if (!names || names->kind != TYPE_TUPLE || position >= names->items.count)
        return tuple && position < tuple->items.count ? tuple->items.items[position] : &type_any;
    struct str quoted = names->items.items[position]->value;
    const struct type *type =
        quoted.len > 2 ? access_type(job, instance, str_slice(quoted, 1, quoted.len - 1)) : NULL;
    return type ? type : &type_any;
}

static struct narrowing walk_class_pattern(struct walker *walker, const struct syntax *node,
                                           const struct type *subject) {
    struct job *job = walker->job;
    const struct type *class = walk_expression(walker, node->child[0]).type;
    struct narrowing narrowing = narrow_to_instances(job, subject, narrow_instances_of(job, class));
    size_t position = 0;
    SYNTAX_EACH_FROM (part, node, 1) {
        bool is_keyword = part->kind == SYNTAX_PATTERN_KEYWORD;
        const struct type *type = is_keyword ? walk_member(walker, part, object_of(narrowing.yes),
                                                           (struct name_use){USE_READ}, NULL)
                                                   .type
                                             : positional_type(job, narrowing.yes, position++);
        if (!is_never(walk_pattern(walker, is_keyword ? part->child[0] : part, type).no))
            narrowing.no = subject;
    }
    return narrowing;
}

static void walk_sequence(struct walker *walker, const struct syntax *node,
                          const struct type *subject) {
    size_t star = 0;
    while (star < node->count && node->child[star]->kind != SYNTAX_PATTERN_STAR)
        star++;
    for (size_t i = 0; i < node->count; i++)
        walk_pattern(walker, node->child[i],
                     operation_unpack(walker->job, subject, i, node->count, star));
}

static void walk_mapping(struct walker *walker, const struct syntax *node,
                         const struct type *subject) {
    struct job *job = walker->job;
    SYNTAX_EACH (item, node)
        if (item->kind == SYNTAX_PAIR)
            walk_pattern(walker, item->child[1],
                         operation_subscript(job, subject, walk_operand(walker, item->child[0])));
        else
            walk_pattern(walker, item, shape_instance(job, STR("builtins.dict"), NULL, NULL));
}

static struct narrowing walk_value(struct walker *walker, const struct syntax *node,
                                   const struct type *subject) {
    struct argument value = walk_operand(walker, node);
    if (node->kind == SYNTAX_NONE)
        return narrow_to_none(walker->job, subject);
    const struct type *literal = argument_literal(walker->job, &value);
    return literal ? narrow_to_literal(walker->job, subject, (struct str){0}, literal)
                   : (struct narrowing){subject, subject};
}

static struct narrowing walk_pattern(struct walker *walker, const struct syntax *node,
                                     const struct type *subject) {
    struct narrowing narrowing = {subject, subject};
    walker->job->depth++;
    switch (node->kind) {
    case SYNTAX_PATTERN_VALUE:
        narrowing = walk_value(walker, node->child[0], subject);
        break;
    case SYNTAX_PATTERN_AS:
    case SYNTAX_PATTERN_STAR:
        narrowing.no = &type_never;
        SYNTAX_EACH (inner, node)
            narrowing = walk_pattern(walker, inner, subject);
        if (node->name.data)
            walk_bound_name(walker, node, object_of(narrowing.yes));
        break;
    case SYNTAX_PATTERN_OR:
        narrowing = walk_alternatives(walker, node, subject);
        break;
    case SYNTAX_PATTERN_SEQUENCE:
        walk_sequence(walker, node, subject);
        break;
    case SYNTAX_PATTERN_MAPPING:
        walk_mapping(walker, node, subject);
        break;
    case SYNTAX_PATTERN_CLASS:
        narrowing = walk_class_pattern(walker, node, subject);
        break;
    default:
        walk_expression(walker, node);
    }
    walker->job->depth--;
    return narrowing;
}

void walk_match(struct walker *walker, const struct syntax *node) {
    struct flow *flow = &walker->flow;
    const struct type *subject = walk_expression(walker, node->child[0]).type, *rest = subject;
    struct cell *cell = walker_cell(walker, node->child[0]);
    struct mark mark = flow_mark(flow);
    struct branches branches = {0};
    SYNTAX_EACH_FROM (clause, node, 1) {
        struct narrowing narrowing =
            walk_pattern(walker, clause->child[CASE_PATTERN], is_never(rest) ? subject : rest);
        if (cell && !is_never(narrowing.yes) && narrowing.yes != subject)
            flow_narrow(flow, cell, object_of(narrowing.yes));
        if (clause->child[CASE_GUARD])
            flow_apply(flow, walk_test(walker, clause->child[CASE_GUARD]).yes);
        else if (!is_never(rest))
            rest = narrowing.no;
        walk_block(walker, clause->child[CASE_BODY]);
        VEC_PUSH(walker->job->arena, branches, flow_take(flow, mark));
    }
    if (!is_never(rest)) {
        if (cell && rest != subject)
            flow_narrow(flow, cell, object_of(rest));
        VEC_PUSH(walker->job->arena, branches, flow_take(flow, mark));
    }
    flow_apply(flow, flow_merge(flow, branches));
}
