#include "query/api/compare/traits.h"

#include "query/api/compare/types.h"
#include "semantic/symbols/members.h"
#include "semantic/symbols/resolve.h"
#include "semantic/typing/defaults.h"
#include "semantic/typing/enumeration.h"

/* A dataclass decides on its hash by its options, which only the source has. */
static enum verdict dataclass_is_hashable(struct index *index, const struct symbol *class,
                                          bool *is_inherited) {
    if (!class_is_dataclass(index, class) || index->format == 1)
        return VERDICT_UNDECIDED;
    enum verdict compares = defaults_dataclass_option(index, class, STR("eq"), true);
    enum verdict is_forced = defaults_dataclass_option(index, class, STR("unsafe_hash"), false);
    *is_inherited = compares == VERDICT_NO && is_forced == VERDICT_NO &&
                    !symbol_entry(index, class, STR("__eq__"));
    if (class->flags & BINDING_FROZEN || is_forced == VERDICT_YES)
        return VERDICT_YES;
    return is_forced == VERDICT_NO && compares != VERDICT_UNDECIDED ? VERDICT_NO
                                                                    : VERDICT_UNDECIDED;
}

/* Python takes the hash away from a class that defines __eq__ and no __hash__. */
static enum verdict is_hashable(struct index *index, const struct symbol *class) {
    if (class->flags & (BINDING_UNKNOWN_BASE | BINDING_PROTOCOL | BINDING_TYPED_DICT))
        return VERDICT_UNDECIDED;
    struct symbols ancestry = members_ancestry(index, class);
    VEC_EACH (const struct symbol *, ancestor, ancestry) {
        const struct symbol *hash = symbol_entry(index, *ancestor, STR("__hash__"));
        if (hash) {
            const struct type *type = index_type(index, symbol_declaration(index, hash)->type.text);
            if (hash->kind == KIND_METHOD || type->kind == TYPE_CALLABLE)
                return VERDICT_YES;
            /* Where it is None, mypy may keep no type, or one that allows for None. */
            return type->kind == TYPE_NONE || cstr_equal(value_assigned(index, hash), "None")
                       ? VERDICT_NO
                       : VERDICT_UNDECIDED;
        }
        if ((*ancestor)->flags & BINDING_DATACLASS) {
            bool is_inherited = false;
            enum verdict verdict = dataclass_is_hashable(index, *ancestor, &is_inherited);
            if (!is_inherited)
                return verdict;
        } else if (cstr_equal((*ancestor)->fullname, "typing.Mapping") ||
                   cstr_equal((*ancestor)->fullname, "typing.AbstractSet")) {
            return VERDICT_NO;
        } else if (symbol_entry(index, *ancestor, STR("__eq__"))) {
            return (*ancestor)->module->is_stub ? VERDICT_UNDECIDED : VERDICT_NO;
        }
    }
    return VERDICT_UNDECIDED;
}

static enum verdict is_dataclass(struct index *index, const struct symbol *class) {
    if (symbol_inherits(index, class, "pydantic.main.BaseModel"))
        return VERDICT_NO;
    enum verdict verdict = class->flags & BINDING_UNKNOWN_BASE ? VERDICT_UNDECIDED : VERDICT_NO;
    struct symbols ancestry = members_ancestry(index, class);
    VEC_EACH (const struct symbol *, ancestor, ancestry) {
        if (!((*ancestor)->flags & BINDING_DATACLASS))
            continue;
        if (class_is_dataclass(index, *ancestor))
            return VERDICT_YES;
        verdict = VERDICT_UNDECIDED; /* Its metaclass may make a real one. */
    }
    return verdict;
}

/* mypy lists no __eq__ for a dataclass. One that is written is compared as a member. */
static enum verdict compares_fields(struct index *index, const struct symbol *class) {
    const struct symbol *equals = resolve_member(index, class, "__eq__");
    return class->flags & BINDING_DATACLASS && equals &&
                   cstr_equal(equals->fullname, "builtins.object.__eq__")
               ? defaults_dataclass_option(index, class, STR("eq"), true)
               : VERDICT_UNDECIDED;
}

static enum verdict is_runtime_checkable(struct index *index, const struct symbol *class) {
    if (index->format == 1)
        return VERDICT_UNDECIDED;
    return !(class->flags & BINDING_PROTOCOL) || class->flags & BINDING_RUNTIME_CHECKABLE
               ? VERDICT_YES
               : VERDICT_NO;
}

static enum verdict is_protocol(struct index *index, const struct symbol *class) {
    (void)index;
    return class->flags & BINDING_PROTOCOL ? VERDICT_YES : VERDICT_NO;
}

/* A new abstract method is reported by itself. */
static enum verdict can_be_made(struct index *index, const struct symbol *class) {
    return verdict_least(verdict_not(is_protocol(index, class)),
                         class->flags & BINDING_ABSTRACT ? VERDICT_UNDECIDED : VERDICT_YES);
}

static enum verdict is_real_class(struct index *index, const struct symbol *class) {
    (void)index;
    return class->flags & (BINDING_NEW_TYPE | BINDING_TYPED_DICT) ? VERDICT_NO : VERDICT_YES;
}

static enum verdict is_typed_dict(struct index *index, const struct symbol *class) {
    (void)index;
    return class->flags & BINDING_TYPED_DICT ? VERDICT_YES : VERDICT_NO;
}

static enum verdict takes_any_attribute(struct index *index, const struct symbol *class) {
    struct symbols ancestry = members_ancestry(index, class);
    VEC_EACH (const struct symbol *, ancestor, ancestry)
        if (!symbol_entry(index, *ancestor, STR("__slots__")) &&
            !cstr_equal((*ancestor)->fullname, "builtins.object"))
            return (*ancestor)->module->is_stub ? VERDICT_UNDECIDED : VERDICT_YES;
    return VERDICT_NO;
}

/* Something that users may rely on. */
struct trait {
    enum verdict (*holds)(struct index *index, const struct symbol *class);
    struct change loss;
    bool is_inherited;
};

static const struct trait traits[] = {
    {is_hashable, {"no longer hashable", .breaks = VERDICT_YES, .touch = TOUCHES_HASHING}, true},
    {is_dataclass,
     {"no longer a dataclass", .breaks = VERDICT_YES, .touch = TOUCHES_ANY_USE},
     true},
    {compares_fields,
     {"no longer equal by its fields", .breaks = VERDICT_UNDECIDED, .touch = TOUCHES_ANY_USE}},
    {is_runtime_checkable,
     {"no longer runtime_checkable", .breaks = VERDICT_YES, .touch = TOUCHES_ANY_USE}},
    {can_be_made, {"made a protocol", .breaks = VERDICT_YES, .touch = TOUCHES_CALLS}},
    {is_protocol, {"no longer a protocol", .breaks = VERDICT_UNDECIDED, .touch = TOUCHES_ANY_USE}},
    {is_real_class,
     {"no longer a class at run time", .breaks = VERDICT_YES, .touch = TOUCHES_ANY_USE}},
    {is_typed_dict, {"no longer a TypedDict", .breaks = VERDICT_YES, .touch = TOUCHES_ANY_USE}},
    {takes_any_attribute,
     {"limited to its __slots__", .breaks = VERDICT_UNDECIDED, .touch = TOUCHES_ANY_USE},
     true},
};

static bool has_lost(struct comparison *comparison, const struct trait *trait,
                     const struct pair *class) {
    return trait->holds(comparison->older.index, class->older) == VERDICT_YES &&
           trait->holds(comparison->newer.index, class->newer) == VERDICT_NO;
}

static bool is_lost_with_a_base(struct comparison *comparison, const struct trait *trait,
                                struct pairs bases) {
    VEC_EACH (const struct pair, base, bases)
        if (trait->is_inherited && has_lost(comparison, trait, base))
            return true;
    return false;
}

/* Of a named tuple, whose `_fields` every format has, or of another subclass of a fixed tuple. */
static const struct type *items_of(struct index *index, const struct symbol *class) {
    const struct symbol *fields =
        class->flags & BINDING_NAMED_TUPLE ? symbol_entry(index, class, STR("_fields")) : NULL;
    const char *items = symbol_declaration(index, class)->tuple_type;
    return index_type(index,
                      items || !fields ? items : symbol_declaration(index, fields)->type.text);
}

static void compare_lengths(struct comparison *comparison, const struct pair *class) {
    const struct type *older = items_of(comparison->older.index, class->older);
    const struct type *newer = items_of(comparison->newer.index, class->newer);
    if (older->kind == TYPE_TUPLE && newer->kind == TYPE_TUPLE &&
        older->items.count != newer->items.count)
        comparison_add(comparison, class,
                       (struct change){"length changed",
                                       arena_format(comparison->arena, "%zu", older->items.count),
                                       arena_format(comparison->arena, "%zu", newer->items.count),
                                       VERDICT_YES, TOUCHES_UNPACKING});
}

static const char *text_of_names(struct arena *arena, struct cstr_vec names) {
    struct buf text = {0};
    VEC_EACH (const char *, name, names)
        buf_format(&text, "%s%s", text.len ? ", " : "", *name ? *name : "?");
    const char *kept =
        arena_format(arena, "(%s)", text.len ? arena_cstr(arena, buf_str(&text)) : "");
    buf_release(&text);
    return kept;
}

static bool starts_with(struct cstr_vec names, struct cstr_vec first) {
    for (size_t i = 0; i < first.count && first.count <= names.count; i++)
        if (names.items[i] && first.items[i] && !cstr_equal(names.items[i], first.items[i]))
            return false;
    return first.count <= names.count;
}

static bool breaks_patterns(struct comparison *comparison, const struct pair *class,
                            struct change *change) {
    struct match_names older = defaults_match_names(comparison->older.index, class->older);
    if (!older.is_known || !older.names.count)
        return false;
    struct match_names newer = defaults_match_names(comparison->newer.index, class->newer);
    /* Generated ones change with the constructor, which is reported. */
    if (!newer.is_known || (older.is_generated && newer.is_generated) ||
        starts_with(newer.names, older.names))
        return false;
    *change = (struct change){
        "__match_args__ changed", text_of_names(comparison->arena, older.names),
        text_of_names(comparison->arena, newer.names), VERDICT_YES, TOUCHES_ANY_USE};
    return true;
}

static void compare_patterns(struct comparison *comparison, const struct pair *class,
                             struct pairs bases) {
    struct change change;
    VEC_EACH (const struct pair, base, bases)
        if (breaks_patterns(comparison, base, &change))
            return;
    if (breaks_patterns(comparison, class, &change))
        comparison_add(comparison, class, change);
}

/* One that is named here may clash with that of a subclass's other bases, or take members away. */
static void compare_metaclasses(struct comparison *comparison, const struct pair *class) {
    const struct declaration *older = symbol_declaration(comparison->older.index, class->older);
    const struct declaration *newer = symbol_declaration(comparison->newer.index, class->newer);
    if (!comparison_has_details(comparison) || (!older->type.text && !newer->type.text))
        return;
    struct type_pair types = {
        index_type(comparison->older.index, older->metaclass ? older->metaclass : "type"),
        index_type(comparison->newer.index, newer->metaclass ? newer->metaclass : "type"),
        FLOWS_OUT};
    struct change change = {"metaclass", .touch = TOUCHES_CLASS_READS, .binds_subclasses = true};
    if (types_describe(comparison, class, types, &change)) {
        change.breaks = VERDICT_UNDECIDED;
        comparison_add(comparison, class, change);
    }
}

/* E(value) looks a member up, and values are what gets stored. */
static void compare_enumerations(struct comparison *comparison, const struct pair *class) {
    bool has_sources = comparison_has_sources(comparison, class->older, class->newer);
    struct map older = enumeration_values(comparison->older.index, class->older, has_sources);
    struct map newer = enumeration_values(comparison->newer.index, class->newer, has_sources);
    struct symbols table = symbol_table(comparison->older.index, class->older);
    VEC_EACH (const struct symbol *, entry, table) {
        struct str name = str_from((*entry)->name);
        const struct written_value *before = map_get(&older, name);
        const struct written_value *after = map_get(&newer, name);
        if (!before || !after || !value_may_differ(before, after))
            continue;
        bool is_certain = before->is_constant && after->is_constant;
        struct pair member = {arena_format(comparison->arena, "%s.%s", class->path, (*entry)->name),
                              *entry, symbol_entry(comparison->newer.index, class->newer, name),
                              class};
        comparison_add(comparison, &member,
                       (struct change){"value changed", before->shown, after->shown,
                                       is_certain ? VERDICT_YES : VERDICT_UNDECIDED,
                                       TOUCHES_ANY_USE});
    }
}

void traits_compare(struct comparison *comparison, const struct pair *class, struct pairs bases) {
    for (size_t i = 0; i < COUNT_OF(traits); i++)
        if (has_lost(comparison, &traits[i], class) &&
            !is_lost_with_a_base(comparison, &traits[i], bases))
            comparison_add(comparison, class, traits[i].loss);
    compare_lengths(comparison, class);
    compare_patterns(comparison, class, bases);
    compare_metaclasses(comparison, class);
    if (class->older->flags & class->newer->flags & BINDING_ENUM)
        compare_enumerations(comparison, class);
}
