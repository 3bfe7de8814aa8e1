#include "semantic/types/type.h"

#include "base/hash.h"
#include "base/map.h"

const struct type type_any = {TYPE_ANY}, type_none = {TYPE_NONE}, type_never = {TYPE_NEVER};

struct type *type_new(struct arena *arena, enum type_kind kind) {
    struct type *type = ARENA_NEW(arena, struct type);
    type->kind = kind;
    return type;
}

struct type *type_named(struct arena *arena, struct str fullname, struct types arguments) {
    struct type *type = type_new(arena, TYPE_NAMED);
    type->name = fullname;
    type->items = arguments;
    return type;
}

struct type *type_variable(struct arena *arena, struct str name) {
    struct type *type = type_new(arena, TYPE_VARIABLE);
    type->name = name;
    return type;
}

struct type *type_wrapping(struct arena *arena, enum type_kind kind, const struct type *inner) {
    struct type *type = type_new(arena, kind);
    type->inner = inner;
    return type;
}

struct union_builder {
    struct arena *arena;
    struct types members;
    struct map digests; /* of the members after the first few */
};

/* Most unions are so small that comparing is quicker than hashing. */
static bool is_repeat(struct union_builder *builder, const struct type *type) {
    enum { COMPARED = 8 };
    for (size_t i = 0; i < builder->members.count && i < COMPARED; i++)
        if (type_equal(builder->members.items[i], type))
            return true;
    if (builder->members.count < COMPARED)
        return false;
    int64_t digest = (int64_t)type_digest(type);
    return !map_add(&builder->digests, builder->arena, id_key(&digest));
}

static void add_members(struct union_builder *builder, struct types members) {
    VEC_EACH (const struct type *, member, members) {
        if ((*member)->kind == TYPE_UNION)
            add_members(builder, (*member)->items);
        else if ((*member)->kind != TYPE_NEVER && !is_repeat(builder, *member))
            VEC_PUSH(builder->arena, builder->members, *member);
    }
}

const struct type *type_union(struct arena *arena, struct types members) {
    struct union_builder builder = {arena};
    add_members(&builder, members);
    if (builder.members.count < 2)
        return builder.members.count ? builder.members.items[0] : &type_never;
    struct type *type = type_new(arena, TYPE_UNION);
    type->items = builder.members;
    return type;
}

static const struct type *spec_part(struct arena *arena, enum type_kind kind, struct str spec) {
    if (!spec.data)
        return &type_any;
    struct type *part = type_new(arena, kind);
    part->name = spec;
    return part;
}

void type_add_open_end(struct arena *arena, struct type *parameters, struct str spec) {
    parameters->has_ellipsis = !spec.data;
    VEC_PUSH(arena, parameters->fields,
             (struct type_field){.type = spec_part(arena, TYPE_SPEC_ARGS, spec),
                                 .kind = PARAMETER_VAR_POSITIONAL});
    VEC_PUSH(arena, parameters->fields,
             (struct type_field){.type = spec_part(arena, TYPE_SPEC_KWARGS, spec),
                                 .kind = PARAMETER_VAR_KEYWORD});
}

bool type_has_open_end(const struct type *parameters) {
    struct type_fields fields = parameters->fields;
    return fields.count >= 2 && (parameters->has_ellipsis ||
                                 fields.items[fields.count - 1].type->kind == TYPE_SPEC_KWARGS);
}

static bool fields_equal(const struct type_field *a, const struct type_field *b) {
    return a->kind == b->kind && a->has_default == b->has_default && str_equal(a->name, b->name) &&
           type_equal(a->type, b->type);
}

bool type_equal(const struct type *a, const struct type *b) {
    if (a == b)
        return true;
    if (!a || !b || a->kind != b->kind || a->has_ellipsis != b->has_ellipsis ||
        a->items.count != b->items.count || a->fields.count != b->fields.count ||
        !str_equal(a->name, b->name) || !str_equal(a->value, b->value))
        return false;
    for (size_t i = 0; i < a->items.count; i++)
        if (!type_equal(a->items.items[i], b->items.items[i]))
            return false;
    for (size_t i = 0; i < a->fields.count; i++)
        if (!fields_equal(&a->fields.items[i], &b->fields.items[i]))
            return false;
    return type_equal(a->inner, b->inner);
}

uint64_t type_digest(const struct type *type) {
    uint64_t digest = hash_number(type->kind, type->has_ellipsis);
    digest = hash_str(hash_str(digest, type->name), type->value);
    VEC_EACH (const struct type *, item, type->items)
        digest = hash_number(digest, type_digest(*item));
    VEC_EACH (const struct type_field, field, type->fields) {
        digest = hash_number(hash_str(digest, field->name), type_digest(field->type));
        digest = hash_number(digest, 2 * (uint64_t)field->kind + field->has_default);
    }
    return type->inner ? hash_number(digest, type_digest(type->inner)) : digest;
}

/* A copy whose lists may be changed. */
static struct type *copy_of(struct arena *arena, const struct type *type) {
    struct type *copy = type_new(arena, type->kind);
    *copy = *type;
    copy->items.capacity = type->items.count;
    copy->items.items = ARENA_ARRAY(arena, const struct type *, type->items.count);
    for (size_t i = 0; i < type->items.count; i++)
        copy->items.items[i] = type->items.items[i];
    copy->fields.capacity = type->fields.count;
    copy->fields.items = ARENA_ARRAY(arena, struct type_field, type->fields.count);
    for (size_t i = 0; i < type->fields.count; i++)
        copy->fields.items[i] = type->fields.items[i];
    return copy;
}

const struct type *type_map(struct arena *arena, const struct type *type,
                            const struct type *(*change)(void *context, const struct type *part),
                            void *context) {
    struct type *copy = NULL;
    size_t item_count = type->items.count;
    size_t list_count = item_count + type->fields.count;
    for (size_t i = 0; i < list_count + (type->inner != NULL); i++) {
        const struct type *part = i < item_count   ? type->items.items[i]
                                  : i < list_count ? type->fields.items[i - item_count].type
                                                   : type->inner;
        const struct type *changed = change(context, part);
        if (changed == part)
            continue;
        copy = copy ? copy : copy_of(arena, type);
        if (i < item_count)
            copy->items.items[i] = changed;
        else if (i < list_count)
            copy->fields.items[i - item_count].type = changed;
        else
            copy->inner = changed;
    }
    return copy ? copy : type;
}

bool type_parameters_are_variadic(struct type_parameters parameters) {
    VEC_EACH (const struct type_parameter, parameter, parameters)
        if (parameter->kind == VARIABLE_TUPLE)
            return true;
    return false;
}
