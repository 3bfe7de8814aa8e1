/* What an alias or a type variable that the index lacks stands for. */
#include "semantic/infer/derive/derive.h"

#include "semantic/infer/walk/walker.h"

static const struct type *variable_named(struct job *job, struct str name,
                                         const struct type *bound) {
    struct type_parameter parameter = {name, .bound = bound};
    if (bound && bound->kind == TYPE_TUPLE)
        parameter.constraints = bound->items;
    return shape_variable(job->arena, &parameter);
}

/* What TypeVar(...) or NewType(...) makes. */
static const struct type *type_made_by(struct walker *walker, const struct syntax *call,
                                       struct str name) {
    struct walked_call walked = walk_call(walker, call);
    enum special special = entity_special(walked.callee.entity);
    const struct type *bound = NULL;
    for (size_t i = 1; i < walked.call.arguments.count; i++) {
        const struct argument *argument = &walked.call.arguments.items[i];
        if (argument->kind == ARGUMENT_PLAIN || str_equal(argument->keyword, STR("bound")))
            bound = shape_unite(walker->job, bound, argument->object.type);
    }
    if (special == SPECIAL_TYPE_VARIABLE)
        return variable_named(walker->job, name, bound);
    return special == SPECIAL_NEW_TYPE && bound ? bound : &type_any;
}

static const struct type *type_at(struct job *job, const struct site *site) {
    struct walker walker = walker_quiet(job, site->scope);
    const struct syntax *node = site->name, *value = site->method ? NULL : site_value(site);
    if (node->kind == SYNTAX_TYPE_PARAMETER)
        return variable_named(job, node->name,
                              node->child[0] ? walk_annotation(&walker, node->child[0]) : NULL);
    if (node->kind == SYNTAX_TYPE_ALIAS) {
        walker.scope = scope_of_definition(job, site->scope, node)->parent;
        return walk_annotation(&walker, syntax_last(node));
    }
    if (!value)
        return &type_any;
    return value->kind == SYNTAX_CALL ? type_made_by(&walker, value, node->name)
                                      : walk_annotation(&walker, value);
}

const struct type *derive_as_type(struct job *job, struct entity *entity) {
    if (!entity->sites.count || !job_descend(job))
        return &type_any;
    entity->as_type = &type_any;
    const char *class = entity_is_standard(entity) && entity->kind == KIND_ALIAS
                            ? special_alias(entity->scope->unit->source.module, entity->name)
                            : NULL;
    entity->as_type = class ? type_named(job->arena, str_from(class), (struct types){0})
                            : shape_bounded(type_at(job, entity->sites.items));
    job_ascend(job);
    return entity->as_type;
}
