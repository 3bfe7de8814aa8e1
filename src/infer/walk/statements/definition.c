/* The statements `def`, `class` and `type`, and the bodies of functions. */
#include "infer/walk/walker.h"

#include "infer/derive/fixtures.h"
#include "infer/values/declared.h"

static void walk_decorators(struct walker *walker, const struct syntax *node,
                            const struct entity *binding, bool is_first_time) {
    struct job *job = walker->job;
    size_t position = 0;
    SYNTAX_EACH (decorator, node->child[FUNCTION_DECORATORS]) {
        struct object object;
        if (decorator->kind == SYNTAX_CALL) {
            object = walk_call(walker, decorator).callee;
        } else if (entity_is(binding, KIND_PROPERTY) && decorator->kind == SYNTAX_ATTRIBUTE &&
                   syntax_is_name(decorator->child[0], node->name)) {
            /* @name.setter goes on with the definition, and is no use of it. */
            record(walker, decorator->child[0], (struct name_use){USE_DEFINITION}, binding);
            object = object_of(shape_instance(job, STR("builtins.property"), NULL, NULL));
            object = walk_member(walker, decorator, object, (struct name_use){USE_CALL}, NULL);
        } else {
            object = walk_used(walker, decorator, (struct name_use){USE_CALL}, NULL);
            walk_construction(walker, decorator, object, NULL);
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

static void share_nonlocals(struct walker *walker, const struct scope *function) {
    struct entities variables = scope_around(function)->bindings;
    if (function->nonlocals.count && job_spend(walker->job, variables.count))
        VEC_EACH (struct entity *, variable, variables)
            if (entity_is_local_variable(*variable) &&
                map_get(&function->nonlocals, (*variable)->name))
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
    VEC_EACH (struct entity *, member, body->bindings) {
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
    struct entity *binding = map_get(&around->names, node->name);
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

/* The comment `# type: (int) -> str` after a header. */
static const struct syntax *signature_comment(struct walker *walker, const struct syntax *node) {
    const struct syntax *body = node->child[FUNCTION_BODY];
    uint32_t last = body->count ? body->child[0]->line : node->end_line;
    for (uint32_t line = node->line;
         line < last && walker->scope->unit->source.tree->type_comments.count; line++) {
        const struct syntax *comment = walker_type_comment(walker, line, line);
        if (syntax_is(comment, SYNTAX_SIGNATURE))
            return comment;
    }
    return NULL;
}

/* A signature comment may leave `self` out. */
static const struct syntax *annotation_of(struct walker *walker, const struct syntax *parameters,
                                          size_t position, const struct syntax *comment) {
    const struct syntax *parameter = parameters->child[position];
    if (parameter->child[PARAMETER_ANNOTATION])
        return parameter->child[PARAMETER_ANNOTATION];
    const struct syntax *listed = comment ? comment->child[0] : NULL;
    size_t from_end = parameters->count - position;
    if (listed && from_end <= listed->count && listed->child[0]->kind != SYNTAX_ELLIPSIS) {
        const struct syntax *type = listed->child[listed->count - from_end];
        bool has_stars = type->kind == SYNTAX_STARRED || type->kind == SYNTAX_DOUBLE_STARRED;
        return has_stars ? type->child[0] : type;
    }
    bool ends_line = from_end == 1 || parameters->child[position + 1]->line > parameter->end_line;
    const struct syntax *own =
        ends_line ? walker_type_comment(walker, parameter->end_line, parameter->end_line) : NULL;
    return syntax_is(own, SYNTAX_SIGNATURE) ? NULL : own;
}

struct type *walk_signature(struct walker *walker, struct scope *function) {
    struct job *job = walker->job;
    const struct syntax *node = function->node, *parameters = node->child[FUNCTION_PARAMETERS];
    const struct syntax *comment = signature_comment(walker, node);
    struct type *callable = type_new(job->arena, TYPE_CALLABLE);
    for (size_t i = 0; i < parameters->count; i++) {
        const struct syntax *parameter = parameters->child[i];
        const struct syntax *annotation = annotation_of(walker, parameters, i, comment);
        struct type_field field = {
            parameter->name, annotation ? walk_annotation(walker, annotation) : NULL,
            syntax_parameter_kind(parameter), parameter->child[PARAMETER_DEFAULT]};
        VEC_PUSH(job->arena, callable->fields, field);
    }
    const struct syntax *result = node->child[FUNCTION_RESULT];
    result = !result && comment ? comment->child[1] : result;
    callable->inner = result ? walk_annotation(walker, result) : NULL;
    return callable;
}

/* The type of `self` or `cls`, or NULL if the function has neither. */
static const struct type *receiver_type(struct job *job, struct scope *function) {
    struct scope *around = scope_around(function);
    unsigned flags = definition_flags(function->node);
    bool is_new = str_equal(function->node->name, STR("__new__"));
    if (around->kind != SCOPE_CLASS || (flags & BINDING_STATIC && !is_new))
        return NULL;
    struct entity *class = scope_class(job, around);
    const struct lineage *lineage = class_lineage(job, class);
    struct substitution bounded = {0};
    VEC_EACH (const struct type_parameter, parameter, lineage->parameters)
        VEC_PUSH(job->arena, bounded,
                 (struct substitute){parameter->name, shape_variable(job->arena, parameter)});
    const struct type *self =
        shape_make_rigid(job, shape_substitute(job, lineage->instance, bounded));
    /* The index also knows of decorators that are `classmethod` by another name. */
    const struct entity *method =
        binding_meaning(job, map_get(&around->names, function->node->name));
    flags |= method ? method->flags : 0;
    return flags & BINDING_CLASS_METHOD || is_new ? type_wrapping(job->arena, TYPE_CLASS, self)
                                                  : self;
}

static bool says_nothing(const struct type *receiver) {
    const struct type *instance = receiver->kind == TYPE_CLASS ? receiver->inner : receiver;
    return instance->kind == TYPE_VARIABLE && !instance->inner;
}

static const struct type *parameter_type(struct job *job, const struct type_field *parameter) {
    const struct type *type = parameter->type ? shape_make_rigid(job, parameter->type) : &type_any;
    bool is_unpacked = type->kind == TYPE_UNPACK;
    if (parameter->kind == PARAMETER_VAR_POSITIONAL)
        return shape_instance(job, STR("builtins.tuple"), is_unpacked ? &type_any : type, NULL);
    if (parameter->kind == PARAMETER_VAR_KEYWORD)
        return is_unpacked ? type->inner
                           : shape_instance(job, STR("builtins.dict"), &shape_str, type);
    return type;
}

/* `written` has what the PARAMETER's annotation says. */
static void enter_parameter(struct walker *walker, struct scope *function,
                            const struct syntax *node, const struct type_field *written,
                            bool is_first) {
    struct job *job = walker->job;
    bool may_be_receiver = is_first && written->kind <= PARAMETER_POSITIONAL &&
                           (!written->type || says_nothing(written->type));
    const struct type *receiver = may_be_receiver ? receiver_type(job, function) : NULL;
    const struct type *type = receiver ? receiver : parameter_type(job, written);
    struct entity *variable = map_get(&function->names, written->name);
    struct entity *fixture = receiver ? NULL : fixture_find(job, function, node);
    if (fixture)
        record(walker, node, (struct name_use){USE_READ}, fixture);
    if (variable && (receiver || written->type))
        variable->type = type;
    else if (fixture)
        type = fixture_type(job, fixture);
    walker_start_with(walker, variable, object_of(type));
}

static void enter_function(struct walker *walker, struct scope *scope) {
    struct job *job = walker->job;
    walker->scope = scope->parent;
    const struct type *signature = walk_signature(walker, scope);
    VEC_EACH (const struct capture, captured, scope->captures)
        walker_start_with(walker, captured->variable, captured->object);
    for (size_t i = 0; i < signature->fields.count; i++)
        enter_parameter(walker, scope, scope->node->child[FUNCTION_PARAMETERS]->child[i],
                        &signature->fields.items[i], i == 0);
    walker->scope = scope;
    walker->result = signature->inner ? shape_make_rigid(job, signature->inner) : NULL;
    if (walker->result && scope->node->flags & SYNTAX_IS_GENERATOR) {
        bool is_async = scope->node->flags & SYNTAX_IS_ASYNC;
        walker->sent =
            shape_argument(job, shape_expand(job, walker->result),
                           is_async ? STR("typing.AsyncGenerator") : STR("typing.Generator"), 1);
    }
}

static const struct type *result_of(const struct walker *walker, const struct syntax *function) {
    struct job *job = walker->job;
    bool is_async = function->flags & SYNTAX_IS_ASYNC;
    if (function->flags & SYNTAX_IS_GENERATOR)
        return shape_instance(job,
                              is_async ? STR("typing.AsyncGenerator") : STR("typing.Generator"),
                              walker->yields ? walker->yields : &type_any, NULL);
    return walker->returns
               ? shape_unite(job, walker->returns, walker->flow.is_dead ? NULL : &type_none)
               : &type_any;
}

void walk_body(struct job *job, struct scope *scope) {
    if (scope->is_entered)
        return;
    scope->is_entered = true;
    struct walker walker = walker_quiet(job, scope);
    walker.body = scope;
    walker.is_quiet = scope->unit != job->unit;
    if (scope->kind == SCOPE_MODULE) {
        walk_block(&walker, scope->node);
    } else {
        enter_function(&walker, scope);
        walk_block(&walker, scope->node->child[FUNCTION_BODY]);
        scope->result = result_of(&walker, scope->node);
    }
    VEC_PUSH(job->arena, job->batches, walker.occurrences);
}
