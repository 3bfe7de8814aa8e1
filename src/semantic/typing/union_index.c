#include "semantic/typing/union_index.h"

/* Whether only the class and its subclasses are of it. An int passes for a float. */
static bool is_nominal(const struct symbol *class) {
    return class && !(class->flags & (BINDING_PROTOCOL | BINDING_TYPED_DICT)) &&
           !cstr_equal(class->fullname, "builtins.object") &&
           !cstr_equal(class->fullname, "builtins.float") &&
           !cstr_equal(class->fullname, "builtins.complex");
}

static bool is_one_value(const struct type *type) {
    return type->kind == TYPE_LITERAL || type->kind == TYPE_NONE;
}

/* No class has a name that starts with a space. */
static struct str key_of(struct index *index, const struct type *type) {
    if (!is_one_value(type))
        return type->name;
    return str_from(arena_format(&index->arena, " %p", (const void *)type));
}

void union_index_add(struct index *index, struct union_index *union_index, const struct type *wide,
                     size_t number) {
    struct arena *arena = &index->arena;
    VEC_PUSH(arena, union_index->all, number);
    struct types members = normal_form_members(&wide);
    VEC_EACH (const struct type *, item, members) {
        const struct type *member = *item;
        struct numbers *list = &union_index->others;
        if (is_one_value(member) ||
            (member->kind == TYPE_NAMED && is_nominal(type_class(index, member)))) {
            struct str key = key_of(index, member);
            list = map_get(&union_index->nominal, key);
            if (!list) {
                list = ARENA_NEW(arena, struct numbers);
                map_put(&union_index->nominal, arena, key, list);
            }
        }
        if (!list->count || list->items[list->count - 1] != number)
            VEC_PUSH(arena, *list, number);
    }
}

static void take(struct arena *arena, struct numbers *found, const struct numbers *list,
                 size_t most) {
    for (size_t i = 0; list && i < list->count && found->count < most; i++)
        VEC_PUSH(arena, *found, list->items[i]);
}

struct numbers union_index_candidates(struct index *index, const struct union_index *union_index,
                                      const struct type *narrow, size_t most) {
    struct arena *arena = &index->arena;
    struct numbers found = {0};
    const struct symbol *class = type_class(index, narrow);
    if (class ? class->flags & BINDING_UNKNOWN_BASE : narrow->kind != TYPE_NONE) {
        take(arena, &found, &union_index->all, most);
        return found;
    }
    if (is_one_value(narrow))
        take(arena, &found, map_get(&union_index->nominal, key_of(index, narrow)), most);
    struct cstr_vec ancestors = class ? symbol_ancestors(index, class) : (struct cstr_vec){0};
    VEC_EACH (const char *, ancestor, ancestors)
        take(arena, &found, map_get(&union_index->nominal, str_from(*ancestor)), most);
    take(arena, &found, &union_index->others, most);
    return found;
}
