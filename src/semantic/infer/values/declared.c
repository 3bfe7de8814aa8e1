#include "semantic/infer/values/declared.h"

#include "semantic/infer/derive/derive.h"
#include "semantic/infer/names/modules.h"
#include "semantic/symbols/typing.h"

static const struct type *with_bounds(struct job *job, const struct type *type,
                                      const struct signature *signature) {
    struct arena *arena = &job->inferrer->arena;
    struct substitution bounded = {0};
    struct type_parameters variables =
        index_type_parameters(job->index, signature->type_parameters);
    VEC_EACH (const struct type_parameter, variable, variables)
        if (variable->bound || variable->constraints.count)
            VEC_PUSH(job->arena, bounded,
                     (struct substitute){variable->name, shape_variable(arena, variable)});
    return type_substitute(arena, type, bounded);
}

static const struct type *without_self_type(struct arena *arena, const struct type *callable) {
    struct type *copy = type_wrapping(arena, TYPE_CALLABLE, callable->inner);
    copy->fields.count = copy->fields.capacity = callable->fields.count;
    copy->fields.items = ARENA_ARRAY(arena, struct type_field, callable->fields.count);
    memcpy(copy->fields.items, callable->fields.items,
           callable->fields.count * sizeof *callable->fields.items);
    copy->fields.items[0].type = &type_any;
    return copy;
}

static const struct type *overload_type(struct job *job, const struct symbol *function,
                                        size_t overload) {
    struct index *index = job->index;
    const struct signature *signature =
        &symbol_declaration(index, function)->signatures.items[overload];
    if (signature->decorated.text)
        return with_bounds(job, index_type(index, signature->decorated.text), signature);
    const struct type *callable = symbol_callables(index, function).items[overload];
    if (signature->parameters.count && signature->parameters.items[0].is_self &&
        !symbol_explicit_self(index, function, overload))
        callable = without_self_type(&job->inferrer->arena, callable);
    return with_bounds(job, callable, signature);
}

static const struct type *function_type(struct job *job, const struct symbol *function) {
    size_t count = symbol_declaration(job->index, function)->signatures.count;
    if (count < 2)
        return count ? overload_type(job, function, 0) : &type_any;
    struct type *overloaded = type_new(&job->inferrer->arena, TYPE_OVERLOADED);
    for (size_t i = 0; i < count; i++) {
        const struct type *item = overload_type(job, function, i);
        if (item->kind != TYPE_CALLABLE)
            return &type_any;
        VEC_PUSH(&job->inferrer->arena, overloaded->items, item);
    }
    return overloaded;
}

/* An alias that only renames a generic class leaves its arguments to be inferred. */
static const struct type *alias_value(struct job *job, const struct symbol *alias) {
    struct arena *arena = &job->inferrer->arena;
    const struct type *type = type_unalias(
        job->index, arena, type_named(arena, str_from(alias->fullname), (struct types){0}));
    if (alias->target_id && type->kind == TYPE_NAMED)
        type = type_named(arena, type->name, (struct types){0});
    return type_wrapping(arena, TYPE_CLASS, type);
}

static const struct type *indexed_type(struct job *job, struct entity *entity) {
    switch (entity->kind) {
    case KIND_FUNCTION:
    case KIND_METHOD:
        return function_type(job, entity->symbol);
    case KIND_ALIAS:
        return alias_value(job, entity->symbol);
    case KIND_TYPEVAR:
        return &type_any;
    default:
        return index_type(job->index, symbol_declaration(job->index, entity->symbol)->type.text);
    }
}

static bool is_untyped(struct job *job, const struct entity *entity) {
    if (!entity->symbol || entity->symbol->module->origin != ORIGIN_PROJECT ||
        entity->symbol->module->is_stub)
        return false;
    const struct declaration *declaration = symbol_declaration(job->index, entity->symbol);
    if (entity_is_function(entity))
        return declaration->signatures.count == 1 && !declaration->signatures.items->returns.text &&
               !declaration->signatures.items->decorated.text;
    enum type_kind kind = index_type(job->index, declaration->type.text)->kind;
    return kind == TYPE_NONE ? entity->flags & BINDING_INFERRED
                             : kind == TYPE_ANY && !(declaration->type.any_causes & CAUSE_EXPLICIT);
}

bool declared_is_untyped(struct job *job, struct entity *entity) {
    if (!entity->knows_if_untyped)
        entity->is_untyped = is_untyped(job, entity);
    entity->knows_if_untyped = true;
    return entity->is_untyped;
}

const struct type *declared_type(struct job *job, struct entity *entity) {
    entity_ask(job, entity);
    if (entity->kind == KIND_MODULE)
        return &shape_module;
    if (!entity->type && entity->kind == KIND_CLASS)
        entity->type = type_wrapping(entity->symbol ? &job->inferrer->arena : job->arena,
                                     TYPE_CLASS, class_bare_type(job, entity));
    if (!entity->symbol)
        return entity->type ? entity->type : derive_type(job, entity);
    if (!entity->type)
        entity->type = indexed_type(job, entity);
    /* By default mypy infers nothing from the assignments in a function without annotations. */
    bool says_nothing = entity->type->kind == TYPE_ANY || entity->type->kind == TYPE_NONE;
    if (says_nothing && !entity_is_function(entity) && declared_is_untyped(job, entity)) {
        struct entity *written = entity_in_source(job, entity);
        if (written && written->kind == entity->kind)
            return declared_type(job, written);
    }
    return entity->type;
}

const struct type *declared_as_type(struct job *job, struct entity *entity) {
    entity_ask(job, entity);
    if (entity->kind == KIND_CLASS)
        return class_bare_type(job, entity);
    if (entity->as_type)
        return entity->as_type;
    if (!entity->symbol)
        return derive_as_type(job, entity);
    struct arena *arena = &job->inferrer->arena;
    entity->as_type = &type_any;
    if (entity->kind == KIND_ALIAS) {
        entity->as_type = type_named(arena, str_from(entity->fullname), (struct types){0});
    } else if (entity->kind == KIND_TYPEVAR) {
        struct type_parameter parameter = symbol_as_type_parameter(job->index, entity->symbol);
        entity->as_type = shape_variable(arena, &parameter);
    }
    return entity->as_type;
}

static const struct type *own_key(struct job *job, const struct entity *class, struct str key) {
    job_ask(job, ASK_NAME, key);
    if (!class->symbol) {
        struct scope *body = class_body(job, class);
        struct entity *field = body ? scope_binding(job, body, key) : NULL;
        return field ? declared_type(job, field) : NULL;
    }
    const struct declaration *declaration = symbol_declaration(job->index, class->symbol);
    VEC_EACH (const struct dict_key, known, declaration->keys)
        if (str_equal(str_from(known->name), key))
            return index_type(job->index, known->type.text);
    return NULL;
}

const struct type *declared_key(struct job *job, const struct type *dict, struct str key) {
    struct entity *class = class_of_type(job, dict);
    const struct lineage *lineage = class ? class_lineage(job, class) : NULL;
    if (!lineage || !(lineage->flags & BINDING_TYPED_DICT) || !key.data)
        return NULL;
    VEC_EACH (struct entity *, ancestor, lineage->mro) {
        const struct type *type = own_key(job, *ancestor, key);
        if (type)
            return shape_substitute(job, type,
                                    substitution_of(job->arena, lineage->parameters, dict->items));
    }
    return NULL;
}
