#include "semantic/infer/derive/parameters.h"

#include "semantic/infer/derive/tables.h"
#include "semantic/infer/names/decorators.h"
#include "semantic/infer/names/modules.h"
#include "semantic/infer/values/declared.h"
#include "semantic/infer/walk/walker.h"

static const struct type *decorated_as(struct job *job, struct scope *function) {
    const struct syntax *decorators = syntax_decorators(function->node);
    if (!decorators->count || decorator_is_marker(syntax_last(decorators)))
        return NULL;
    struct walker walker = walker_quiet(job, scope_around(function));
    const struct type *decorator = walk_expression(&walker, syntax_last(decorators)).type;
    struct argument argument = {.object = {&type_any}};
    return decorator->kind == TYPE_CALLABLE
               ? invoke_wanted(job, decorator, &(struct invocation){{&argument, 1}}, false)[0]
               : NULL;
}

/* A constructor need not agree with its base's, and an operator's operand may be anything. */
static const struct type *overridden(struct job *job, struct scope *function) {
    struct str name = function->node->name;
    if (scope_around(function)->kind != SCOPE_CLASS || str_starts_with(name, STR("__")))
        return NULL;
    struct entities mro = class_lineage(job, scope_class(job, scope_around(function)))->mro;
    struct entity *method = NULL;
    for (size_t i = 1; i < mro.count && !method; i++)
        method = class_find_declared(job, mro.items[i], name).entity;
    const struct type *type = entity_is_function(method) ? declared_type(job, method) : &type_any;
    return type->kind == TYPE_CALLABLE ? type : NULL;
}

struct callers parameters_callers(struct job *job, struct scope *function) {
    return (struct callers){decorated_as(job, function), overridden(job, function)};
}

const struct type *parameters_given(struct job *job, struct scope *function, struct callers callers,
                                    size_t position) {
    const struct syntax *parameter = function->node->child[FUNCTION_PARAMETERS]->child[position];
    enum parameter_kind kind = syntax_parameter_kind(parameter);
    struct column column = table_column(job, function, parameter->name);
    if (column.decorator)
        return table_type(job, column);
    const struct type *passed = kind <= PARAMETER_POSITIONAL && callers.decorated_as
                                    ? invoke_passes(job, callers.decorated_as, position)
                                    : NULL;
    /* Only the leading parameters of a Concatenate are out of a caller's hands. */
    if (passed)
        return callers.decorated_as->kind == TYPE_CALLABLE &&
                       type_has_open_end(callers.decorated_as) &&
                       !callers.decorated_as->has_ellipsis
                   ? passed
                   : shape_unite(job, passed, &type_any);
    /* A caller that knows the subclass may pass something else. */
    for (size_t i = 0; callers.overridden && i < callers.overridden->fields.count; i++) {
        const struct type_field *above = &callers.overridden->fields.items[i];
        if (above->kind == kind && str_equal(above->name, parameter->name))
            return shape_unite(job, shape_erase(job, above->type, &type_any), &type_any);
    }
    return &type_any;
}

const struct type *parameters_as_listed(struct job *job, struct entity *test) {
    test = test->symbol ? entity_in_source(job, test) : test;
    if (!entity_is_function(test))
        return NULL;
    const struct site *site = test->sites.items;
    struct scope *scope = scope_of_definition(job, site->scope, site->name);
    struct type *callable = type_wrapping(job->arena, TYPE_CALLABLE, &type_any);
    bool has_table = false;
    SYNTAX_EACH (parameter, site->name->child[FUNCTION_PARAMETERS]) {
        struct column column = table_column(job, scope, parameter->name);
        has_table |= column.decorator != NULL;
        VEC_PUSH(job->arena, callable->fields,
                 (struct type_field){parameter->name, table_type(job, column),
                                     syntax_parameter_kind(parameter), true});
    }
    return has_table ? callable : NULL;
}
