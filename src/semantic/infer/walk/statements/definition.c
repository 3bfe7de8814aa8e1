/* The statements `def`, `class` and `type`. A function's body is left for later. */
#include "semantic/infer/walk/walker.h"

#include "semantic/infer/values/declared.h"

static void walk_decorators(struct walker *walker, const struct syntax *node,
                            const struct entity *binding, bool is_first_time) {
    struct job *job = walker->job;
    size_t position = 0;
    SYNTAX_EACH (decorator, node->child[FUNCTION_DECORATORS]) {
        struct object object;
        if (decorator->kind == SYNTAX_CALL) {
            struct walked_call made = walk_call(walker, decorator);
            object = made.callee;
            imply(walker, decorator, made.result, STR("__call__"), (struct str){0});
        } else if (entity_is(binding, KIND_PROPERTY) && decorator->kind == SYNTAX_ATTRIBUTE &&
                   syntax_is_name(decorator->child[0], node->name)) {
            /* @name.setter goes on with the definition, and is no use of it. */
            record(walker, decorator->child[0], (struct name_use){USE_DEFINITION}, binding);
            object = object_of(shape_instance(job, STR("builtins.property"), NULL, NULL));
            object = walk_member(walker, decorator, object, (struct name_use){USE_CALL}, NULL);
        } else {
            object = walk_used(walker, decorator, (struct name_use){USE_CALL}, NULL);
            walk_construction(walker, decorator, object, NULL);
            imply(walker, decorator, object.type, STR("__call__"), (struct str){0});
        }
        if (binding && binding->fullname && is_first_time && !walker->is_quiet)
            VEC_PUSH(job->arena, job->result.decorations,
                     (struct decoration){node,
                                         binding->fullname + strlen(job->unit->source.module) + 1,
                                         position, object.entity ? object.entity->fullname : NULL});
        position++;
    }
}

static void walk_type_parameters(struct walker *walker, const struct scope *scope) {
    if (scope->parent->kind != SCOPE_TYPE_PARAMETERS)
        return;
    SYNTAX_EACH (parameter, scope->parent->node)
        SYNTAX_EACH (part, parameter)
            walk_annotation(walker, part);
}

/* An inner function keeps what is known of the variables that are not bound again after it. */
static void capture(struct walker *walker, struct scope *function) {
    struct flow_facts facts = flow_since(&walker->flow, (struct mark){0});
    function->captures.count = 0;
    VEC_EACH (const struct fact, fact, facts) {
        struct entity *variable = fact->cell->variable;
        if (variable && variable->sites.count && !variable->fullname && fact->object.type &&
            variable->last_bound < function->node->start)
            VEC_PUSH(walker->job->arena, function->captures,
                     (struct capture){variable, fact->object});
    }
}

static void share_nonlocals(struct walker *walker, struct scope *function) {
    if (!scope_bound(walker->job, function)->nonlocals.count)
        return;
    struct entities variables = scope_bindings(walker->job, scope_around(function));
    if (job_spend(walker->job, variables.count))
        VEC_EACH (struct entity *, variable, variables)
            if (entity_is_local_variable(*variable) &&
                map_get(&function->bound->nonlocals, (*variable)->name))
                walker_share(walker, *variable);
}

static void walk_function(struct walker *walker, struct scope *scope) {
    struct job *job = walker->job;
    SYNTAX_EACH (parameter, scope->node->child[FUNCTION_PARAMETERS]) {
        const struct syntax *value = parameter->child[PARAMETER_DEFAULT];
        const struct syntax *annotation = parameter->child[PARAMETER_ANNOTATION];
        struct walker quiet = walker_quiet(job, walker->scope);
        bool needs_type = annotation && syntax_is(value, SYNTAX_LAMBDA);
        if (value)
            walk_wanted(walker, value, needs_type ? walk_annotation(&quiet, annotation) : NULL);
    }
    if (walker->body && walker->body->kind == SCOPE_FUNCTION) {
        share_nonlocals(walker, scope);
        capture(walker, scope);
    }
    if (!scope->is_met && scope->unit == job->unit)
        VEC_PUSH(job->arena, job->bodies, scope);
}

/* The index lacks the members of a local class, but they must change with what they override. */
static void record_local_members(struct walker *walker, struct scope *body) {
    struct job *job = walker->job;
    struct entity *class = scope_class(job, body);
    const struct name_use use = {USE_DEFINITION, OCCURRENCE_IN_LOCAL_CLASS};
    struct entities bindings = scope_bindings(job, body);
    VEC_EACH (struct entity *, member, bindings) {
        const struct site *site = (*member)->sites.items;
        if (!site || site->method)
            continue;
        struct class_member above = class_find_after(job, class, class, (*member)->name);
        if (!above.entity)
            record(walker, site->name, use, NULL);
        for (; above.entity; above = class_find_after(job, class, above.owner, (*member)->name))
            if (above.entity->fullname)
                record(walker, site->name, use, above.entity);
    }
}

static void walk_class(struct walker *walker, struct scope *scope) {
    struct job *job = walker->job;
    SYNTAX_EACH (argument, scope->node->child[CLASS_ARGUMENTS]) {
        if (argument->kind != SYNTAX_KEYWORD) {
            walk_used(walker, argument, (struct name_use){USE_READ, OCCURRENCE_IS_BASE}, NULL);
            continue;
        }
        walk_expression(walker, argument->child[0]);
        struct entity *class = scope_class(job, scope);
        struct class_member hook = class_find_after(job, class, class, STR("__init_subclass__"));
        if (hook.entity && hook.owner->special != SPECIAL_OBJECT &&
            !str_equal(argument->name, STR("metaclass")))
            record(walker, argument, (struct name_use){USE_KEYWORD, OCCURRENCE_IS_EXACT},
                   hook.entity);
        else
            record(walker, argument, (struct name_use){USE_KEYWORD}, NULL);
    }
    struct loop *loop = walker->loop;
    struct mark mark = flow_mark(&walker->flow);
    walker->scope = scope;
    walker->loop = NULL;
    walk_block(walker, scope->node->child[CLASS_BODY]);
    if (!scope_class(job, scope)->fullname)
        record_local_members(walker, scope);
    walker->loop = loop;
    flow_undo(&walker->flow, mark);
}

void walk_definition(struct walker *walker, const struct syntax *node) {
    struct job *job = walker->job;
    struct scope *around = walker->scope, *scope = scope_of_definition(job, around, node);
    struct entity *binding = scope_binding(job, around, node->name);
    if (node->kind != SYNTAX_TYPE_ALIAS)
        walk_decorators(walker, node, binding, !scope->is_met);
    /* The name may mean an import that this statement only stands in for. */
    if (binding && binding->fullname)
        record(walker, node, (struct name_use){USE_DEFINITION}, binding);

    const char *user = walker->user;
    walker->user = scope->user;
    walker->scope = scope->parent;
    walk_type_parameters(walker, scope);
    if (node->kind == SYNTAX_FUNCTION)
        walk_function(walker, scope);
    else if (node->kind == SYNTAX_CLASS)
        walk_class(walker, scope);
    else
        walk_annotation(walker, syntax_last(node));
    walker->scope = around;
    walker->user = user;
    scope->is_met = true;

    if (!binding || binding->sites.count == 1)
        return;
    struct object object = {0};
    if (!binding->fullname && node->kind == SYNTAX_CLASS)
        object = declared_object(job, scope_class(job, scope));
    else if (!binding->fullname && !entity_is_function(binding) && binding->kind != KIND_PROPERTY)
        object.type = &type_any;
    flow_assign(&walker->flow, flow_root(&walker->flow, binding, true), object);
}
