#include "semantic/infer/derive/derive.h"

#include "semantic/infer/names/decorators.h"
#include "semantic/infer/names/modules.h"
#include "semantic/infer/values/declared.h"
#include "semantic/infer/walk/walker.h"

enum { MOST_SITES = 16 }; /* of one variable; with more, it is unknown */

/* False if the function cannot be walked now, or is being walked. */
static bool has_walked(struct job *job, struct scope *function) {
    bool is_foreign = function->unit != job->unit;
    bool lacks_captures = !function->is_met && !scope_around(function)->fullname;
    if (function->is_entered || lacks_captures ||
        (is_foreign && (job->foreign_bodies == MOST_FOREIGN_BODIES ||
                        !job_spend(job, function->node->child[FUNCTION_BODY]->count))) ||
        !job_descend(job))
        return function->result;
    job->foreign_bodies += is_foreign;
    walk_body(job, function);
    job->foreign_bodies -= is_foreign;
    job_ascend(job);
    return true;
}

static const struct type *returned_by(struct job *job, struct scope *function) {
    if (function->unit->source.is_stub || !has_walked(job, function))
        return &type_any;
    const struct type *result = shape_erase(job, shape_make_free(job, function->result), &type_any);
    /* An override may return something else. */
    bool is_open = scope_around(function)->kind == SCOPE_CLASS &&
                   !(function->node->flags & SYNTAX_IS_GENERATOR);
    return is_open || function->unit->source.origin != ORIGIN_PROJECT
               ? shape_unite(job, result, &type_any)
               : result;
}

const struct type *derive_returned(struct job *job, const struct site *function) {
    struct scope *scope = scope_of_definition(job, function->scope, function->name);
    struct walker walker = walker_quiet(job, scope->parent);
    const struct syntax *result = function->name->child[FUNCTION_RESULT];
    return result ? walk_annotation(&walker, result) : returned_by(job, scope);
}

const struct type *derive_as_called(struct job *job, const struct syntax *function,
                                    const struct type *result) {
    if ((function->flags & (SYNTAX_IS_ASYNC | SYNTAX_IS_GENERATOR)) != SYNTAX_IS_ASYNC)
        return result;
    struct types arguments = {0};
    VEC_PUSH(job->arena, arguments, &type_any);
    VEC_PUSH(job->arena, arguments, &type_any);
    VEC_PUSH(job->arena, arguments, result);
    return type_named(job->arena, STR("typing.Coroutine"), arguments);
}

static bool is_decorated(const struct syntax *function) {
    SYNTAX_EACH (decorator, function->child[FUNCTION_DECORATORS])
        if (!decorator_is_marker(decorator))
            return true;
    return false;
}

const struct type *derive_result_in_source(struct job *job, struct entity *function) {
    function = function->symbol ? entity_in_source(job, function) : function;
    if (!entity_is_function(function) || function->sites.count != 1)
        return &type_any;
    const struct site *site = function->sites.items;
    if (site->name->child[FUNCTION_RESULT] || is_decorated(site->name))
        return &type_any;
    return derive_as_called(job, site->name,
                            returned_by(job, scope_of_definition(job, site->scope, site->name)));
}

static const struct type *decorated(struct walker *walker, const struct syntax *function,
                                    const struct type *type) {
    const struct syntax *decorators = function->child[FUNCTION_DECORATORS];
    for (size_t i = decorators->count; i-- > 0;) {
        if (decorator_is_marker(decorators->child[i]))
            continue;
        const struct type *decorator = walk_expression(walker, decorators->child[i]).type;
        struct argument argument = {.object = {type}};
        bool is_property = decorator->kind == TYPE_CLASS &&
                           type_is_named(decorator->inner, STR("builtins.property"));
        type = is_property && type->kind == TYPE_CALLABLE
                   ? type->inner
                   : invoke(walker->job, decorator, &(struct invocation){{&argument, 1}});
    }
    return type;
}

static const struct type *function_type(struct job *job, const struct site *site,
                                        bool is_property) {
    struct scope *scope = scope_of_definition(job, site->scope, site->name);
    struct walker walker = walker_quiet(job, scope->parent);
    struct type *callable = walk_signature(&walker, scope);
    VEC_EACH (struct type_field, parameter, callable->fields)
        parameter->type = parameter->type ? parameter->type : &type_any;
    /* Any other body is left alone until a call needs its result. */
    if (!callable->inner && (is_property || is_decorated(site->name)))
        callable->inner = returned_by(job, scope);
    callable->inner =
        callable->inner ? derive_as_called(job, site->name, callable->inner) : &type_any;
    if (is_property)
        return callable->inner;
    return site->name->flags & SYNTAX_IS_BROKEN ? &type_any
                                                : decorated(&walker, site->name, callable);
}

static const struct type *overloads_type(struct job *job, const struct entity *function) {
    struct type *overloaded = type_new(job->arena, TYPE_OVERLOADED);
    VEC_EACH (const struct site, site, function->sites)
        if (site->name->kind == SYNTAX_FUNCTION &&
            syntax_has_decorator(site->name, STR("overload"))) {
            const struct type *item = function_type(job, site, false);
            VEC_PUSH(job->arena, overloaded->items, item);
        }
    return overloaded->items.count ? overloaded : function_type(job, function->sites.items, false);
}

struct entity *derive_named(struct job *job, struct scope *scope, const struct syntax *value) {
    if (!value || !syntax_dotted_name(job->arena, value))
        return NULL;
    struct walker walker = walker_quiet(job, scope);
    return walk_expression(&walker, value).entity;
}

static struct scope *scope_at(struct job *job, const struct site *site) {
    return site->method ? scope_of_definition(job, site->scope, site->method) : site->scope;
}

/* NULL if there is none, or only a bare Final or TypeAlias. */
static const struct type *annotation_at(struct job *job, const struct site *site) {
    const struct syntax *statement = site->statement, *annotation = NULL;
    struct walker walker = walker_quiet(job, scope_at(job, site));
    if (syntax_is(statement, SYNTAX_ANNOTATED))
        annotation = statement->child[ANNOTATED_TYPE];
    else if (site_value(site))
        annotation = walker_type_comment(&walker, statement->end_line, statement->end_line);
    enum special form =
        annotation ? annotation_bare_form(job, walker.scope, annotation) : SPECIAL_QUALIFIER;
    return form == SPECIAL_QUALIFIER || form == SPECIAL_TYPE_ALIAS
               ? NULL
               : walk_annotation(&walker, annotation);
}

/* A library's metaclass may put anything in place of what a class body assigns, as an ORM's does.
 */
static bool may_be_replaced(struct job *job, const struct entity *variable) {
    if (variable->scope->kind != SCOPE_CLASS)
        return false;
    const struct entity *metaclass =
        class_lineage(job, scope_class(job, variable->scope))->metaclass;
    return metaclass && metaclass->origin == ORIGIN_THIRD_PARTY;
}

/* `is_final` is cleared while a method that assigns it has not been walked to its end. */
static const struct type *variable_type(struct job *job, const struct entity *variable,
                                        bool *is_final) {
    if (variable->sites.count > MOST_SITES)
        return &type_any;
    VEC_EACH (const struct site, site, variable->sites) {
        const struct type *annotation = annotation_at(job, site);
        if (annotation)
            return annotation;
        if (site->method && scope_at(job, site)->is_entered)
            *is_final &= scope_at(job, site)->result != NULL;
    }
    const struct type *type = NULL;
    VEC_EACH (const struct site, site, variable->sites) {
        struct walker walker = walker_quiet(job, site->scope);
        if (site->is_skipped && !variable->sites.items[0].is_skipped)
            continue;
        if (site->method)
            *is_final = *is_final && has_walked(job, scope_at(job, site));
        else if (site_value(site))
            type = shape_unite(job, type, walk_expression(&walker, site_value(site)).type);
        else if (!variable->assigned && !syntax_is(site->statement, SYNTAX_AUGMENTED))
            type = shape_unite(job, type, &type_any);
    }
    /* In an enumeration, what is assigned is a member. */
    bool is_in_body = variable->scope->kind == SCOPE_CLASS && !variable->sites.items[0].method;
    struct entity *class = is_in_body && !str_starts_with(variable->name, STR("_"))
                               ? scope_class(job, variable->scope)
                               : NULL;
    if (class && class_lineage(job, class)->flags & BINDING_ENUM)
        return class_bare_type(job, class);
    /* Nothing holds other code to what a method without annotations assigns. */
    const struct syntax *method = variable->sites.items[0].method;
    bool is_open =
        !*is_final || (method ? !method->child[FUNCTION_RESULT] : may_be_replaced(job, variable));
    type = shape_unite(job, shape_unite(job, type, variable->assigned), is_open ? &type_any : NULL);
    /* A None is there to be replaced. */
    return type && type->kind != TYPE_NONE ? shape_make_free(job, type) : &type_any;
}

const struct type *derive_type(struct job *job, struct entity *entity) {
    if (entity_is_local_variable(entity))
        return entity->assigned ? entity->assigned : &type_any;
    if (entity->is_deriving || !job_spend(job, 1) || !job_descend(job))
        return shape_make_free(job, shape_unite(job, entity->assigned, &type_any));
    entity->is_deriving = true;
    const struct type *type = &type_any;
    bool is_final = true;
    if (entity_is_function(entity))
        type = overloads_type(job, entity);
    else if (entity->kind == KIND_PROPERTY)
        type = function_type(job, entity->sites.items, true);
    else if (entity_is_variable(entity))
        type = variable_type(job, entity, &is_final);
    else if (entity->kind == KIND_ALIAS)
        type = type_wrapping(job->arena, TYPE_CLASS, declared_as_type(job, entity));
    entity->is_deriving = false;
    job_ascend(job);
    type = shape_bounded(type);
    entity->type = is_final ? type : NULL;
    return type;
}
