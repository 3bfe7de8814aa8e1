/* Assignments, and all else that stores into a target. */
#include "semantic/infer/walk/walker.h"

#include "semantic/infer/values/declared.h"
#include "semantic/infer/values/narrow.h"
#include "semantic/infer/values/operation.h"

/* A variable that holds a module, a class or a function is as good as its name. */
static struct object stored(struct object object) {
    bool is_kept =
        object.entity && !entity_is_variable(object.entity) && object.entity->kind != KIND_PROPERTY;
    return (struct object){object.type, is_kept ? object.entity : NULL};
}

/* What an annotation or the index says of a variable. NULL if only its assignments tell. */
static const struct type *declaration_of(struct job *job, struct entity *variable) {
    if (!variable || !entity_is_variable(variable))
        return NULL;
    if (variable->symbol)
        return declared_is_untyped(job, variable) ? NULL : declared_type(job, variable);
    bool is_annotated = entity_is_local_variable(variable)
                            ? variable->type != NULL
                            : syntax_is(variable->sites.items[0].statement, SYNTAX_ANNOTATED);
    return is_annotated ? declared_type(job, variable) : NULL;
}

/* What a variable without a declaration holds. Like mypy it is taken to keep its type, so an empty
 * or an unknown value may well be what it held before. */
static const struct type *inferred(struct job *job, const struct entity *variable,
                                   const struct type *value) {
    const struct type *before = variable->assigned;
    if (!before || before == value)
        return value;
    if (shape_is_unknown(value))
        return shape_unite(job, before, value);
    if (shape_is_empty_container(value))
        EACH_OPTION (option, before)
            if (type_is_named(option, value->name))
                return option;
    return value;
}

void walker_start_with(struct walker *walker, struct entity *variable, struct object object) {
    if (!variable)
        return;
    variable->assigned = variable->assigned ? variable->assigned : object.type;
    flow_assign(&walker->flow, flow_root(&walker->flow, variable, true), object);
}

/* What a variable holds if an inner function may assign it at any time. */
static struct object shared(struct job *job, const struct entity *variable,
                            const struct type *value) {
    return object_of(variable->type ? variable->type : shape_unite(job, value, &type_any));
}

void walker_share(struct walker *walker, struct entity *variable) {
    struct cell *cell = flow_root(&walker->flow, variable, true);
    variable->is_shared = true;
    flow_assign(&walker->flow, cell, shared(walker->job, variable, cell->now.type));
}

static struct scope *storing_scope(const struct walker *walker, const struct syntax *named) {
    struct scope *scope = walker->scope;
    while (scope->kind == SCOPE_COMPREHENSION && !bound_name_in(scope->bound, named->name))
        scope = scope->parent;
    return scope;
}

/* `annotation` is that of this very statement, or NULL. */
static void store_name(struct walker *walker, const struct syntax *named, struct object object,
                       const struct type *annotation) {
    struct job *job = walker->job;
    struct entity *binding = scope_find_stored(job, storing_scope(walker, named), named->name);
    struct entity *meaning = binding_meaning(job, binding);
    bool defines = binding && binding->sites.count && binding->sites.items[0].name == named;

    record_binding(walker, named, (struct name_use){defines ? USE_DEFINITION : USE_WRITE}, binding,
                   meaning);
    if (!binding || !binding->sites.count)
        return;
    escape_by_borrowing(walker, named, object.entity);
    if (annotation && entity_is_local_variable(binding))
        binding->type = annotation;
    const struct type *declared = annotation ? annotation : declaration_of(job, meaning);
    struct cell *cell = flow_root(&walker->flow, binding, true);
    cell->starts_unbound =
        entity_is_local_variable(binding) && !binding->type && binding->scope == walker->scope;
    object = binding->kind == KIND_CROSS_REF ? object_of(object.type) : stored(object);
    if (object.type && entity_is(meaning, KIND_CLASS) && binding->sites.count == 1) {
        /* mypy has made a class of the call, as of namedtuple("Point", "x y"). */
        object = declared_object(job, meaning);
    } else if (object.type && declared) {
        if (!annotation && declared->kind != TYPE_ANY)
            escape_by_value(walker, named, object.type, declared);
        /* Where it is declared, only a union is narrowed. */
        bool narrows = !annotation || shape_expand(job, declared)->kind == TYPE_UNION;
        object = object_of(narrows ? narrow_on_assignment(job, declared, object.type) : declared);
    } else if (object.type) {
        /* After `global`, other functions still go by what the module assigns. */
        if (meaning && meaning->fullname && binding->scope != storing_scope(walker, named))
            escape_into_variable(walker, named, object.type, meaning);
        object.type = inferred(job, binding, object.type);
        binding->assigned = shape_unite(job, binding->assigned, object.type);
    }
    flow_assign(&walker->flow, cell,
                binding->is_shared && binding->scope == walker->scope && object.type
                    ? shared(job, binding, object.type)
                    : object);
}

void walk_bound_name(struct walker *walker, const struct syntax *named, struct object object) {
    store_name(walker, named, object, NULL);
}

/* The binding in the class around, if the target is an attribute of a method's `self`. */
static struct entity *binding_on_self(struct walker *walker, const struct syntax *target) {
    struct scope *method = scope_method(walker->scope);
    if (!method || !method->node->child[FUNCTION_PARAMETERS]->count ||
        !syntax_is_name(target->child[0], method->node->child[FUNCTION_PARAMETERS]->child[0]->name))
        return NULL;
    return scope_binding(walker->job, scope_around(method), target->name);
}

static void store_attribute(struct walker *walker, const struct syntax *target,
                            struct object object, const struct type *annotation) {
    struct job *job = walker->job;
    struct object receiver = walk_expression(walker, target->child[0]);
    struct entity *binding = binding_on_self(walker, target);
    if (entity_is(binding, KIND_ATTRIBUTE) && object.type)
        binding->assigned = shape_unite(job, binding->assigned, object.type);
    struct access access = access_member(job, receiver, target->name);
    struct entity *member = access.object.entity;
    bool defines = binding && binding->sites.items[0].name == target && member &&
                   cstr_equal(member->fullname, binding->fullname);
    unsigned flags = entity_is(receiver.entity, KIND_CLASS) ? OCCURRENCE_IS_EXACT : 0;
    record_access(
        walker, target,
        (struct name_use){defines ? USE_DEFINITION : USE_WRITE, flags | OCCURRENCE_IS_ATTRIBUTE},
        &access);

    struct cell *cell = walker_cell(walker, target);
    const struct type *declared = annotation ? annotation : access.object.type;
    if (!annotation && declared->kind != TYPE_ANY)
        escape_by_value(walker, target, object.type, declared);
    /* A descriptor or a setter may give back something else than it took. */
    bool may_convert =
        entity_is(member, KIND_PROPERTY) ||
        (member && member->symbol && !type_equal(declared, declared_type(job, member)));
    bool narrows = object.type && (!may_convert || shape_covers(job, declared, object.type));
    if (cell)
        flow_assign(&walker->flow, cell,
                    object_of(narrows ? narrow_on_assignment(job, declared, object.type) : NULL));
}

void walker_fill(struct walker *walker, const struct syntax *node, const struct type *container,
                 const struct type *item, const struct type *value) {
    struct job *job = walker->job;
    struct cell *cell = walker_cell(walker, node);
    if (!cell)
        return;
    const struct type *filled = shape_instance(job, container->name, item, value);
    struct entity *binding =
        node->kind == SYNTAX_ATTRIBUTE ? binding_on_self(walker, node) : cell->variable;
    if (binding && binding->assigned)
        binding->assigned = shape_unite(job, binding->assigned, filled);
    flow_assign(&walker->flow, cell, object_of(filled));
}

static void store_item(struct walker *walker, const struct syntax *target, struct object object) {
    struct job *job = walker->job;
    const struct type *container = walk_expression(walker, target->child[0]).type;
    struct argument index = walk_operand(walker, target->child[1]);
    imply(walker, target->child[0], container,
          target->flags & SYNTAX_IS_DELETED ? STR("__delitem__") : STR("__setitem__"),
          (struct str){0});
    walk_key(walker, index.node, container);
    if (object.type && shape_is_empty_container(container) && container->items.count == 2) {
        walker_fill(walker, target->child[0], container, index.object.type, object.type);
        return;
    }
    if (object.type && !walker->is_quiet && index.node->kind != SYNTAX_SLICE)
        escape_as_item(walker, target, object.type, container);
    struct cell *cell = walker_cell(walker, target);
    const struct type *declared =
        cell && object.type ? operation_subscript(job, container, index) : NULL;
    bool narrows = declared && shape_expand(job, declared)->kind == TYPE_UNION;
    if (cell)
        flow_assign(&walker->flow, cell,
                    object_of(narrows ? narrow_on_assignment(job, declared, object.type) : NULL));
}

static void store_unpacked(struct walker *walker, const struct syntax *target,
                           struct object object) {
    record_type(walker, target, object.type);
    imply_iteration(walker, target, object.type, false);
    size_t star = 0;
    while (star < target->count && target->child[star]->kind != SYNTAX_STARRED)
        star++;
    for (size_t i = 0; i < target->count; i++)
        walk_target(walker, i == star ? target->child[i]->child[0] : target->child[i],
                    object_of(object.type ? operation_unpack(walker->job, object.type, i,
                                                             target->count, star)
                                          : NULL));
}

static void store(struct walker *walker, const struct syntax *target, struct object object,
                  const struct type *annotation) {
    if (object.type && object.type->kind == TYPE_NEVER)
        object.type = &type_any;
    walker->job->depth++;
    if (target->kind == SYNTAX_NAME)
        store_name(walker, target, object, annotation);
    else if (target->kind == SYNTAX_ATTRIBUTE)
        store_attribute(walker, target, object, annotation);
    else if (target->kind == SYNTAX_SUBSCRIPT)
        store_item(walker, target, object);
    else if (target->kind == SYNTAX_TUPLE || target->kind == SYNTAX_LIST)
        store_unpacked(walker, target, annotation ? object_of(annotation) : object);
    else
        walk_expression(walker, target);
    walker->job->depth--;
}

void walk_target(struct walker *walker, const struct syntax *target, struct object object) {
    store(walker, target, object, NULL);
}

static void walk_annotated(struct walker *walker, const struct syntax *node) {
    struct job *job = walker->job;
    const struct syntax *written = node->child[ANNOTATED_TYPE],
                        *value = node->child[ANNOTATED_VALUE];
    enum special form = annotation_bare_form(job, walker->scope, written);
    const struct type *annotation = shape_make_rigid(job, walk_annotation(walker, written));
    if (value && (form == SPECIAL_QUALIFIER || form == SPECIAL_TYPE_ALIAS))
        annotation = NULL;
    struct object object = {0};
    if (value && form == SPECIAL_TYPE_ALIAS)
        object.type = type_wrapping(job->arena, TYPE_CLASS, walk_annotation(walker, value));
    else if (value)
        object = walk_wanted(walker, value, annotation);
    escape_by_value(walker, node, object.type, annotation);
    store(walker, node->child[ANNOTATED_TARGET], object, annotation);
}

/* The target is read too, but is recorded once. */
static void walk_augmented(struct walker *walker, const struct syntax *node) {
    bool was_quiet = walker->is_quiet;
    walker->is_quiet = true;
    struct argument before = walk_operand(walker, node->child[0]);
    const struct syntax *container =
        node->child[0]->kind == SYNTAX_SUBSCRIPT ? node->child[0]->child[0] : NULL;
    const struct type *read_from = container ? walk_expression(walker, container).type : NULL;
    walker->is_quiet = was_quiet;
    imply(walker, container, read_from, STR("__getitem__"), (struct str){0});
    record_type(walker, node->child[0], before.object.type);
    struct argument operand = walk_operand(walker, node->child[1]);
    imply_operator(walker, node->child[0], node->op, before.object.type, operand, true);
    walk_target(walker, node->child[0],
                object_of(operation_binary(walker->job, node->op, before, operand, true)));
}

void walk_assignment(struct walker *walker, const struct syntax *node) {
    if (node->kind == SYNTAX_ANNOTATED) {
        walk_annotated(walker, node);
    } else if (node->kind == SYNTAX_AUGMENTED) {
        walk_augmented(walker, node);
    } else {
        const struct syntax *comment = walker_type_comment(walker, node->end_line, node->end_line);
        const struct type *annotation =
            comment ? shape_make_rigid(walker->job, walk_annotation(walker, comment)) : NULL;
        struct object object = walk_wanted(walker, syntax_last(node), annotation);
        for (size_t i = 0; i + 1 < node->count; i++)
            store(walker, node->child[i], object, annotation);
    }
    if (syntax_is_name(node->child[0], STR("__all__")) && syntax_last(node))
        walk_exports(walker, syntax_last(node));
}
