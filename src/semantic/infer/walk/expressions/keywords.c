/* What the keyword of an argument refers to: a field, or else the function that takes it. */
#include "semantic/infer/walk/walker.h"

#include "semantic/infer/values/declared.h"

static bool has_parameter(const struct type *function, struct str name) {
    VEC_EACH (const struct type *, overload, function->items)
        if (function->kind == TYPE_OVERLOADED && has_parameter(*overload, name))
            return true;
    VEC_EACH (const struct type_field, parameter, function->fields)
        if (parameter->kind != PARAMETER_VAR_KEYWORD && str_equal(parameter->name, name))
            return true;
    return false;
}

/* A keyword sets a field, unless a constructor that somebody wrote has a parameter for it. */
static struct class_member keyword_of_class(struct job *job, struct entity *class,
                                            struct str name) {
    struct class_member constructor = constructor_of(job, class);
    const struct entity *function = constructor.entity;
    if (function && !(function->flags & BINDING_GENERATED) &&
        !(class->lineage->flags & BINDING_NAMED_TUPLE) &&
        has_parameter(declared_type(job, constructor.entity), name))
        return constructor;
    struct class_member field = class->lineage->flags & BINDING_TYPED_DICT
                                    ? class_find(job, class, name)
                                    : class_find_declared(job, class, name);
    bool is_field =
        entity_is(field.entity, KIND_ATTRIBUTE) && !(field.entity->flags & BINDING_SET_ON_SELF);
    bool is_unknown = constructor.owner && constructor.owner->special == SPECIAL_OBJECT;
    return is_field ? field : is_unknown ? (struct class_member){0} : constructor;
}

static void add_target(struct job *job, struct access *access, struct class_member member,
                       struct entity *class) {
    if (member.entity)
        VEC_PUSH(job->arena, access->targets, (struct access_target){member, class});
    else
        access->is_open = true;
}

/* dataclasses.replace(value, field=...) */
static struct access replaced_field(struct job *job, const struct invocation *call,
                                    struct str name) {
    struct object value = call->arguments.items[0].object;
    return access_member(job, value.type ? value : object_of(&type_any), name);
}

static struct access keyword_of_classes(struct job *job, const struct type *classes,
                                        struct str name) {
    struct access access = {0};
    EACH_OPTION (option, classes) {
        struct entity *class = class_of_class_type(job, option);
        if (option->kind != TYPE_NONE)
            add_target(job, &access,
                       class ? keyword_of_class(job, class, name) : (struct class_member){0},
                       class);
    }
    return access;
}

/* It goes to each method that was called, but a named tuple's _replace() sets a field. */
static struct access keyword_of_members(struct job *job, const struct access *called,
                                        struct str name) {
    struct access access = {.is_open = called->is_open};
    VEC_EACH (const struct access_target, target, called->targets) {
        struct class_member member = target->member;
        if (target->class && str_equal(member.entity->name, STR("_replace")))
            member = class_find_declared(job, target->class, name);
        else if (!entity_is_function(member.entity))
            member.entity = NULL;
        add_target(job, &access, member, target->class);
    }
    return access;
}

void walk_keyword(struct walker *walker, const struct syntax *keyword, const struct syntax *node,
                  const struct walked_call *walked, const struct referent *referent) {
    struct job *job = walker->job;
    struct object callee = walked->callee;
    struct name_use use = {USE_KEYWORD, referent->flags, node};
    struct access access = {0};
    const struct type *type = shape_upper(job, callee.type);
    if (entity_special(callee.entity) == SPECIAL_REPLACE) {
        access = replaced_field(job, &walked->call, keyword->name);
    } else if (shape_option(type, 0) && shape_option(type, 0)->kind == TYPE_CLASS) {
        use.flags = exactness_of(callee);
        access = keyword_of_classes(job, type, keyword->name);
    } else if (class_of_type(job, type) && !entity_is_function(callee.entity)) {
        access = access_member(job, object_of(type), STR("__call__"));
        use.flags = OCCURRENCE_IS_ATTRIBUTE;
    } else if (referent->access.targets.count) {
        access = keyword_of_members(job, &referent->access, keyword->name);
    } else if (!entity_is_function(callee.entity)) {
        access.is_open = true;
    } else if (callee.entity->fullname) {
        record(walker, keyword, use, callee.entity);
    }
    record_access(walker, keyword, use, &access);
}
