#include "semantic/infer/values/access.h"

#include "semantic/infer/names/modules.h"
#include "semantic/infer/values/declared.h"
#include "semantic/infer/values/invoke.h"
#include "semantic/infer/values/solver.h"

const struct type *access_instance(struct job *job, const struct type *type) {
    static const struct type function = {TYPE_NAMED, .name = STR_INIT("builtins.function")};
    static const struct type class = {TYPE_NAMED, .name = STR_INIT("builtins.type")};
    if (type->kind == TYPE_NONE)
        return &shape_object;
    if (type->kind != TYPE_CLASS)
        return type_is_function(type) ? &function : type;
    struct entity *inner = class_of_type(job, shape_upper(job, type->inner));
    struct entity *metaclass = inner ? class_lineage(job, inner)->metaclass : NULL;
    return metaclass ? class_bare_type(job, metaclass) : &class;
}

/* NULL if the receiver is not what this overload wants. */
static const struct type *bind_one(struct job *job, const struct type *callable,
                                   const struct type *receiver, bool must_fit) {
    if (callable->kind != TYPE_CALLABLE || !callable->fields.count ||
        callable->fields.items[0].kind > PARAMETER_POSITIONAL)
        return callable;
    struct type *bound = type_new(job->arena, TYPE_CALLABLE);
    *bound = *callable;
    bound->fields.items++;
    bound->fields.capacity = --bound->fields.count;
    const struct type *self = callable->fields.items[0].type;
    if (self->kind == TYPE_ANY)
        return bound;
    struct solver solver = {job};
    if (solver_fit(&solver, self, receiver) == VERDICT_NO && must_fit)
        return NULL;
    return solver_apply(&solver, bound);
}

/* A function without its first parameter, which takes `receiver`. */
static const struct type *bound_to(struct job *job, const struct type *function,
                                   const struct type *receiver) {
    if (function->kind != TYPE_OVERLOADED)
        return bind_one(job, function, receiver, false);
    struct type *bound = type_new(job->arena, TYPE_OVERLOADED);
    VEC_EACH (const struct type *, item, function->items) {
        const struct type *one = bind_one(job, *item, receiver, true);
        if (one)
            VEC_PUSH(job->arena, bound->items, one);
    }
    return bound->items.count > 1 ? bound : bound->items.count ? bound->items.items[0] : &type_any;
}

/* `self` is `instance`, or a variable whose bound that is. */
static const struct type *specialised(struct job *job, struct class_member member,
                                      const struct type *instance, const struct type *self) {
    const struct type *type = declared_type(job, member.entity);
    if (!shape_has_free(type))
        return type;
    struct substitution substitution = {0};
    struct type_parameters parameters = class_lineage(job, member.owner)->parameters;
    if (parameters.count) {
        const struct type *view = class_view(job, instance, member.owner);
        substitution =
            substitution_of(job->arena, parameters, view ? view->items : (struct types){0});
        VEC_EACH (struct substitute, argument, substitution)
            argument->type = argument->type->kind == TYPE_NEVER ? &type_any : argument->type;
    }
    if (self->kind == TYPE_LITERAL)
        self = shape_instance(job, self->name, NULL, NULL);
    VEC_PUSH(job->arena, substitution, (struct substitute){STR("Self"), self});
    return shape_substitute(job, type, substitution);
}

const struct type *access_unbound(struct job *job, struct class_member member,
                                  const struct type *instance) {
    return specialised(job, member, instance, instance);
}

static const struct type *through_descriptor(struct job *job, const struct type *type,
                                             const struct type *self, bool is_on_class) {
    const struct type *expanded = shape_expand(job, type), *result = NULL;
    bool has_descriptor = false;
    EACH_OPTION (option, expanded) {
        struct entity *class = option->kind == TYPE_NAMED ? class_of_type(job, option) : NULL;
        has_descriptor |= class && class_find_declared(job, class, STR("__get__")).entity;
    }
    if (!has_descriptor)
        return type;
    if (!job_descend(job))
        return &type_any;
    EACH_OPTION (option, expanded) {
        const struct type *value =
            invoke_method(job, option, STR("__get__"), is_on_class ? &type_none : self,
                          type_wrapping(job->arena, TYPE_CLASS, self));
        result = shape_unite(job, result, value ? value : option);
    }
    job_ascend(job);
    return result;
}

static bool is_enum_member(struct job *job, struct class_member member) {
    const struct entity *entity = member.entity;
    return entity->kind == KIND_ATTRIBUTE && !(entity->flags & BINDING_SET_ON_SELF) &&
           class_lineage(job, member.owner)->flags & BINDING_ENUM &&
           !str_starts_with(entity->name, STR("_")) &&
           entity->flags & (BINDING_HAS_VALUE | BINDING_FINAL | BINDING_INFERRED);
}

/* __new__ makes an instance of the class that it is given, wherever it was looked up. */
static const struct type *new_of_any_class(struct job *job, struct class_member member,
                                           const struct type *instance) {
    const struct type *made = type_variable(job->arena, STR("Self"));
    const struct type *type = specialised(job, member, instance, made);
    const struct type *result = type->kind == TYPE_CALLABLE ? type->inner : made;
    struct type *function = type_wrapping(job->arena, TYPE_CALLABLE, result);
    VEC_PUSH(
        job->arena, function->fields,
        (struct type_field){.type = type_wrapping(job->arena, TYPE_CLASS,
                                                  result->kind == TYPE_VARIABLE ? result : made)});
    type_add_open_end(job->arena, function, (struct str){0});
    return function;
}

/* The values in a class's __dict__, which `type` gives it, and in an enum's __members__, whose
 * type hangs on an annotation of `self` that the index does not keep for a property. Else NULL. */
static const struct type *item_of_class_table(struct class_member member, const struct type *self,
                                              bool is_on_class) {
    if (!is_on_class && self->kind != TYPE_CLASS)
        return NULL;
    if (is_on_class && cstr_equal(member.entity->fullname, "builtins.object.__dict__"))
        return &type_any;
    bool is_members = cstr_equal(member.entity->fullname, "enum.EnumMeta.__members__");
    return is_members && self->kind == TYPE_CLASS ? self->inner : NULL;
}

static const struct type *work_out_member(struct job *job, struct class_member member,
                                          const struct type *instance, const struct type *self,
                                          bool is_on_class) {
    const struct entity *entity = member.entity;
    if (entity->kind == KIND_CLASS || entity->kind == KIND_ALIAS || entity->kind == KIND_MODULE)
        return declared_type(job, member.entity);
    if (is_enum_member(job, member)) {
        const struct type *value = declared_type(job, member.entity);
        if (!type_is_named(value, STR("enum.nonmember")))
            return class_bare_type(job, member.owner);
        return value->items.count ? value->items.items[0] : &type_any;
    }
    if (entity->kind == KIND_PROPERTY && is_on_class && !(entity->flags & BINDING_CLASS_METHOD))
        return &type_any;
    if (str_equal(entity->name, STR("__new__")))
        return new_of_any_class(job, member, instance);
    const struct type *item = item_of_class_table(member, self, is_on_class);
    if (item)
        return shape_instance(job, STR("types.MappingProxyType"), &shape_str, item);
    const struct type *type = specialised(job, member, instance, self);
    if (entity->flags & BINDING_SET_ON_SELF)
        return type;
    if (!type_is_function(type))
        return through_descriptor(job, type, self, is_on_class);
    if (entity->flags & BINDING_CLASS_METHOD)
        return bound_to(job, type, type_wrapping(job->arena, TYPE_CLASS, self));
    bool is_method =
        entity_is_function(entity) || (entity->kind == KIND_ATTRIBUTE &&
                                       entity->flags & (BINDING_INFERRED | BINDING_CLASS_VARIABLE));
    bool is_static = entity->flags & BINDING_STATIC;
    return is_method && !is_static && !is_on_class ? bound_to(job, type, self) : type;
}

/* A declared method is the same each time that it is looked up on one type, which may be much work.
 */
static const struct type *type_of_member(struct job *job, struct class_member member,
                                         const struct type *instance, const struct type *self,
                                         bool is_on_class) {
    if (!member.entity->symbol || member.entity->kind != KIND_METHOD || instance != self ||
        is_on_class)
        return work_out_member(job, member, instance, self, is_on_class);
    uint64_t key = hash_mix((uintptr_t)member.entity, (uintptr_t)self);
    const struct type *type = map_get_hashed(&job->bound_methods, key);
    if (!type) {
        type = work_out_member(job, member, instance, self, is_on_class);
        map_put_hashed(&job->bound_methods, job->arena, key, (void *)type);
    }
    return type;
}

static void add_type(struct job *job, struct access *access, const struct type *type) {
    access->object.type = shape_unite(job, access->object.type, type);
}

static void add_target(struct job *job, struct access *access, struct access_target target,
                       const struct type *type) {
    add_type(job, access, type);
    if (!job_spend(job, access->targets.count) && access->targets.count) {
        access->is_open = true;
        return;
    }
    VEC_EACH (const struct access_target, known, access->targets)
        if (known->member.entity == target.member.entity && known->class == target.class)
            return;
    if (!access->targets.capacity) { /* Most have no second. */
        access->targets.items = ARENA_NEW(job->arena, struct access_target);
        access->targets.capacity = 1;
    }
    VEC_PUSH(job->arena, access->targets, target);
    /* A base that is not known may come before `object`. */
    if (target.member.owner && target.member.owner->special == SPECIAL_OBJECT)
        access->is_open |= class_lineage(job, target.class)->flags & BINDING_UNKNOWN_BASE;
}

static bool look_on(struct job *job, struct access *access, const struct type *instance,
                    const struct type *self, struct str name, bool is_on_class) {
    struct entity *class = class_of_type(job, instance);
    struct class_member member = class ? class_find(job, class, name) : (struct class_member){0};
    if (member.entity)
        add_target(job, access, (struct access_target){member, class},
                   type_of_member(job, member, instance, self, is_on_class));
    return member.entity;
}

static void look_on_option(struct job *job, struct access *access, const struct type *option,
                           const struct type *self, struct str name) {
    if (option->kind == TYPE_CLASS) {
        const struct type *inner = self->kind == TYPE_CLASS ? self->inner : option->inner;
        if (look_on(job, access, option->inner, inner, name, true))
            return;
        access->is_open |= shape_is_unknown(option->inner);
    }
    if (look_on(job, access, access_instance(job, option), self, name, false))
        return;
    const struct type *served = invoke_method(job, option, STR("__getattr__"), &shape_str, NULL);
    access->is_open = true;
    add_type(job, access, served ? served : &type_any);
}

static struct access finished(struct access access) {
    if (!access.object.type)
        access.object.type = &type_any;
    if (access.targets.count == 1 && !access.is_open)
        access.object.entity = access.targets.items[0].member.entity;
    access.is_open |= !access.targets.count;
    return access;
}

struct access access_member(struct job *job, struct object receiver, struct str name) {
    struct access access = {0};
    if (entity_is(receiver.entity, KIND_MODULE)) {
        struct entity *member = module_member(job, receiver.entity, name);
        if (member)
            add_target(job, &access, (struct access_target){{member}}, declared_type(job, member));
        else if (str_starts_with(name, STR("__")))
            look_on(job, &access, &shape_module, &shape_module, name, false);
        return finished(access);
    }
    const struct type *type = shape_expand(job, receiver.type);
    EACH_OPTION (self, type) {
        bool has_bound = self->kind == TYPE_VARIABLE || self->kind == TYPE_CLASS;
        const struct type *upper = has_bound ? shape_upper(job, self) : self;
        EACH_OPTION (option, upper)
            if (option->kind != TYPE_NONE || option == type)
                look_on_option(job, &access, option, upper == option ? self : option, name);
    }
    return finished(access);
}

struct access access_super(struct job *job, struct entity *class, const struct type *receiver,
                           struct str name) {
    struct access access = {0};
    bool is_on_class = receiver->kind == TYPE_CLASS;
    const struct type *self = is_on_class ? receiver->inner : receiver;
    const struct type *instance = shape_upper(job, self);
    struct entity *actual = class_of_type(job, instance);
    if (!actual || !class_inherits(job, actual, class)) {
        actual = class;
        self = instance = class_bare_type(job, class);
    }
    struct class_member member = class_find_after(job, actual, class, name);
    if (member.entity)
        add_target(job, &access, (struct access_target){member, class},
                   type_of_member(job, member, instance, self, is_on_class));
    return finished(access);
}

const struct type *access_type(struct job *job, const struct type *type, struct str name) {
    if (type_is_function(type) && str_equal(name, STR("__call__")))
        return type;
    const struct type *instance =
        access_instance(job, type->kind == TYPE_VARIABLE ? shape_upper(job, type) : type);
    struct entity *class = class_of_type(job, instance);
    if (!class)
        return shape_is_unknown(instance) ? &type_any : NULL;
    struct class_member member = class_find_declared(job, class, name);
    if (member.entity)
        return type_of_member(job, member, instance, type, false);
    return class->lineage->flags & BINDING_UNKNOWN_BASE && !str_starts_with(name, STR("__get"))
               ? &type_any
               : NULL;
}
