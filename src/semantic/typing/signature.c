#include "semantic/typing/signature.h"

const struct type_field *signature_field(const struct type *callable, enum parameter_kind kind) {
    VEC_EACH (const struct type_field, field, callable->fields)
        if (field->kind == kind)
            return field;
    return NULL;
}

static bool is_anything(const struct type *type) {
    return type->kind == TYPE_ANY || type_is_named(type, STR("builtins.object")) ||
           type_is_named(type, STR("typing.Hashable"));
}

bool signature_takes_anything(const struct type *callable) {
    const struct type_field *fields = callable->fields.items;
    return callable->fields.count == 2 && fields[0].kind == PARAMETER_VAR_POSITIONAL &&
           fields[1].kind == PARAMETER_VAR_KEYWORD && is_anything(fields[0].type) &&
           is_anything(fields[1].type);
}

const struct type *signature_spread(struct index *index, const struct type *callable) {
    struct arena *arena = &index->arena;
    size_t count = callable->fields.count;
    const struct type *last = count ? callable->fields.items[count - 1].type : &type_any;
    const struct type *dict =
        last->kind == TYPE_KEYWORDS ? type_unalias(index, arena, last->inner) : &type_any;
    const struct symbol *class = type_class(index, dict);
    if (!class || !(class->flags & BINDING_TYPED_DICT))
        return callable;
    struct type *spread = type_wrapping(arena, callable->kind, callable->inner);
    for (size_t i = 0; i + 1 < count; i++)
        VEC_PUSH(arena, spread->fields, callable->fields.items[i]);
    struct substitution arguments =
        substitution_of(arena, symbol_type_parameters(index, class), dict->items);
    VEC_EACH (const struct dict_key, key, symbol_declaration(index, class)->keys)
        VEC_PUSH(arena, spread->fields,
                 (struct type_field){
                     str_from(key->name),
                     type_substitute(arena, index_type(index, key->type.text), arguments),
                     PARAMETER_KEYWORD_ONLY, !key->is_required});
    return spread;
}

/* Two lists of parameters, while they are matched up. */
struct matching {
    struct arena *arena;
    struct type_fields older, newer;
    const struct type_field **successors;   /* for each old one */
    const struct type_field **predecessors; /* for each new one */
    const struct type_field *new_args, *new_kwargs;
    struct shifts shifts;
};

/* The names of *args and **kwargs mean nothing to a caller. */
static struct str key_of(const struct type_field *field) {
    return field->kind == PARAMETER_VAR_POSITIONAL ? STR("*")
           : field->kind == PARAMETER_VAR_KEYWORD  ? STR("**")
                                                   : field->name;
}

static void pair_up(struct matching *matching, size_t older, size_t newer) {
    if (matching->successors[older] || matching->predecessors[newer])
        return;
    matching->successors[older] = &matching->newer.items[newer];
    matching->predecessors[newer] = &matching->older.items[older];
}

static void match_by_name(struct matching *matching) {
    struct type_fields newer = matching->newer;
    struct map by_name = {0}; /* filled only once a name is not where it was */
    for (size_t i = 0; i < matching->older.count; i++) {
        struct str key = key_of(&matching->older.items[i]);
        if (!key.data)
            continue;
        if (i < newer.count && str_equal(key, key_of(&newer.items[i]))) {
            pair_up(matching, i, i);
            continue;
        }
        if (!by_name.count)
            VEC_EACH (struct type_field, field, newer)
                if (key_of(field).data)
                    map_put(&by_name, matching->arena, key_of(field), field);
        const struct type_field *found = map_get(&by_name, key);
        if (found)
            pair_up(matching, i, (size_t)(found - newer.items));
    }
}

/* mypy keeps no name for a positional-only parameter, so one may have become keyword-only. */
static bool may_be_same(const struct type_field *older, const struct type_field *newer) {
    return (signature_is_positional(older) && signature_is_positional(newer)) ||
           (!signature_is_variadic(older) && !signature_is_variadic(newer) &&
            !(older->name.data && newer->name.data));
}

static void add(struct matching *matching, enum shift_kind kind, const struct type_field *older,
                const struct type_field *newer) {
    VEC_PUSH(matching->arena, matching->shifts, (struct shift){kind, older, newer});
}

static bool stays_positional(const struct type_field *field, const struct type_field *partner) {
    return partner && signature_is_positional(field) && signature_is_positional(partner);
}

static void add_pair(struct matching *matching, const struct type_field *older,
                     const struct type_field *newer, bool is_out_of_order) {
    add(matching, SHIFT_NONE, older, newer);
    if (signature_is_variadic(older))
        return;
    if (older->kind != PARAMETER_POSITIONAL_ONLY && newer->name.data &&
        !str_equal(older->name, newer->name))
        add(matching, SHIFT_RENAMED, older, newer);
    if (older->kind != newer->kind)
        add(matching,
            newer->kind == PARAMETER_KEYWORD_ONLY      ? SHIFT_KEYWORD_ONLY
            : newer->kind == PARAMETER_POSITIONAL_ONLY ? SHIFT_POSITIONAL_ONLY
                                                       : SHIFT_EITHER_WAY,
            older, newer);
    if (is_out_of_order && older - matching->older.items != newer - matching->newer.items)
        add(matching, SHIFT_MOVED, older, newer);
    if (older->has_default != newer->has_default)
        add(matching, newer->has_default ? SHIFT_OPTIONAL : SHIFT_REQUIRED, older, newer);
}

static void add_lost(struct matching *matching, const struct type_field *older) {
    size_t position = (size_t)(older - matching->older.items);
    const struct type_field *args = matching->new_args;
    bool star_gets_it = args && position >= (size_t)(args - matching->newer.items);
    const struct type_field *absorber =
        older->kind == PARAMETER_KEYWORD_ONLY                      ? matching->new_kwargs
        : older->kind == PARAMETER_POSITIONAL_ONLY && star_gets_it ? args
        : older->kind == PARAMETER_POSITIONAL && star_gets_it      ? matching->new_kwargs
                                                                   : NULL;
    add(matching, absorber ? SHIFT_ABSORBED : SHIFT_REMOVED, older, absorber);
}

static void add_old_parameters(struct matching *matching) {
    size_t next = 0; /* where the next new one is that was positional before too */
    for (size_t i = 0; i < matching->older.count; i++) {
        const struct type_field *older = &matching->older.items[i];
        const struct type_field *newer = matching->successors[i];
        bool is_out_of_order = false;
        if (stays_positional(older, newer)) {
            while (!stays_positional(&matching->newer.items[next], matching->predecessors[next]))
                next++;
            is_out_of_order = &matching->newer.items[next++] != newer;
        }
        if (newer)
            add_pair(matching, older, newer, is_out_of_order);
        else
            add_lost(matching, older);
    }
}

static void add_new_parameters(struct matching *matching, const struct type_field *old_args) {
    /* For each new one, the next after it that callers could pass by position, if that has moved.
     */
    const struct type_field **displaced =
        ARENA_ARRAY(matching->arena, const struct type_field *, matching->newer.count + 1);
    for (size_t i = matching->newer.count; i-- > 0;) {
        const struct type_field *older = matching->predecessors[i];
        displaced[i] = !stays_positional(&matching->newer.items[i], older) ? displaced[i + 1]
                       : (size_t)(older - matching->older.items) < i       ? older
                                                                           : NULL;
    }
    for (size_t i = 0; i < matching->newer.count; i++) {
        const struct type_field *newer = &matching->newer.items[i];
        const struct type_field *older = matching->predecessors[i];
        if (!older && !newer->has_default && !signature_is_variadic(newer))
            add(matching, SHIFT_ADDED_REQUIRED, NULL, newer);
        else if (displaced[i] && !stays_positional(newer, older))
            add(matching, SHIFT_INSERTED, displaced[i], newer);
        else if (old_args && signature_is_positional(newer) && !stays_positional(newer, older))
            add(matching, SHIFT_BEFORE_STAR, old_args, newer);
        else if (!older)
            add(matching, SHIFT_ADDED, NULL, newer);
    }
}

struct shifts signature_shifts(struct arena *arena, const struct type *older,
                               const struct type *newer) {
    struct matching matching = {arena,
                                older->fields,
                                newer->fields,
                                ARENA_ARRAY(arena, const struct type_field *, older->fields.count),
                                ARENA_ARRAY(arena, const struct type_field *, newer->fields.count),
                                signature_field(newer, PARAMETER_VAR_POSITIONAL),
                                signature_field(newer, PARAMETER_VAR_KEYWORD)};
    match_by_name(&matching);
    for (size_t i = 0; i < older->fields.count && i < newer->fields.count; i++)
        if (may_be_same(&older->fields.items[i], &newer->fields.items[i]))
            pair_up(&matching, i, i);
    add_old_parameters(&matching);
    add_new_parameters(&matching, signature_field(older, PARAMETER_VAR_POSITIONAL));
    return matching.shifts;
}

bool shift_breaks_calls(enum shift_kind kind) {
    return kind != SHIFT_NONE && kind != SHIFT_ABSORBED && kind != SHIFT_ADDED &&
           kind != SHIFT_BEFORE_STAR && kind != SHIFT_EITHER_WAY && kind != SHIFT_OPTIONAL;
}
