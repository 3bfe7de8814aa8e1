/* What the keyword of an argument refers to: a field, or else the function that takes it. */
#include "semantic/infer/walk/walker.h"

#include "semantic/infer/values/declared.h"

static bool has_parameter(const struct type *function, struct str name) {
    VEC_EACH (const struct type *, overload, function->items)
        if (function->kind == TYPE_OVERLOADED && has_parameter(*overload, name))
            return true;
    const struct type_field *parameter = parameter_for_keyword(function->fields, name);
    return parameter && parameter->kind != PARAMETER_VAR_KEYWORD;
}

/* A keyword sets a field, unless a constructor that somebody wrote has a parameter for it. That may
 * be a base's, which gets it by way of **kwargs. */
static struct class_member keyword_of_class(struct job *job, struct entity *class,
                                            struct str name) {
    struct class_member constructor = constructor_of(job, class);
    const struct entity *function = constructor.entity;
    struct class_member taker =
        class->lineage->flags & BINDING_NAMED_TUPLE ? (struct class_member){0} : constructor;
    while (taker.entity && !(taker.entity->flags & BINDING_GENERATED)) {
        const struct type *type = declared_type(job, taker.entity);
        if (has_parameter(type, name))
            return taker;
        if (!parameter_for_keyword(type->fields, name))
            break;
        taker = class_find_after(job, class, taker.owner, STR("__init__"));
    }
    struct class_member field = class->lineage->flags & BINDING_TYPED_DICT
                                    ? class_find_key(job, class, name)
                                    : class_find_declared(job, class, name);
    /* mypy marks a field that has no default as it does an attribute that only a method sets. */
    bool is_field = entity_is(field.entity, KIND_ATTRIBUTE) &&
                    (!(field.entity->flags & BINDING_SET_ON_SELF) ||
                     (function && function->flags & BINDING_GENERATED));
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

/* As partial(f, size=1) and pool.submit(f, size=1) do. Tells whether some argument takes it. */
static bool hand_on(struct walker *walker, const struct syntax *keyword,
                    const struct invocation *call) {
    struct job *job = walker->job;
    VEC_EACH (const struct argument, argument, call->arguments) {
        struct entity *entity = argument->kind == ARGUMENT_PLAIN ? argument->object.entity : NULL;
        struct class_member taker = {entity};
        if (entity_is(entity, KIND_CLASS))
            taker = keyword_of_class(job, entity, keyword->name);
        if (!taker.entity || !taker.entity->fullname ||
            !(taker.entity->kind == KIND_ATTRIBUTE
                  ? taker.owner != NULL
                  : entity_is_function(taker.entity) &&
                        has_parameter(declared_type(job, taker.entity), keyword->name)))
            continue;
        record_member(walker, keyword,
                      (struct name_use){USE_KEYWORD, taker.owner ? OCCURRENCE_IS_EXACT : 0},
                      (struct access_target){taker, taker.owner ? entity : NULL});
        return true;
    }
    return false;
}

/* A query names fields, and joins its steps with two underscores, as in author__name. */
static void record_steps(struct walker *walker, const struct syntax *keyword) {
    struct str name = keyword->name;
    for (size_t start = 0, end = 0; start < name.len; start = end += 2) {
        while (end < name.len &&
               !(end > start && str_starts_with(str_slice(name, end, name.len), STR("__"))))
            end++;
        struct syntax step = {SYNTAX_WORD, .name_line = keyword->name_line,
                              .name_column = keyword->name_column + (uint32_t)start,
                              .name = str_slice(name, start, end)};
        record(walker, &step, (struct name_use){USE_KEYWORD}, NULL);
    }
}

/* What may become of a keyword that goes into a **kwargs, or to something unknown. */
static void follow_spare(struct walker *walker, const struct syntax *keyword,
                         const struct walked_call *walked, const struct access *taken) {
    struct job *job = walker->job;
    struct entity *taker =
        taken->targets.count ? taken->targets.items->member.entity : walked->callee.entity;
    if (entity_is_variable(taker) && taken->targets.count)
        return;
    if (entity_is_function(taker) && has_parameter(declared_type(job, taker), keyword->name))
        return;
    bool is_foreign = !entity_is_function(taker) ||
                      (!entity_is_the_projects(taker) && !entity_is_standard(taker));
    if (!hand_on(walker, keyword, &walked->call) && is_foreign)
        record_steps(walker, keyword);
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
    follow_spare(walker, keyword, walked, &access);
}
