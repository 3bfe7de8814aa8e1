#include "query/api/compare/class.h"

#include "query/api/compare/definition.h"
#include "query/api/compare/overloads.h"
#include "query/api/compare/run_time.h"
#include "query/api/compare/traits.h"
#include "query/api/compare/types.h"
#include "semantic/symbols/members.h"
#include "semantic/symbols/resolve.h"

static struct pair member_pair(struct comparison *comparison, const struct pair *class,
                               const char *name, const struct symbol *older,
                               const struct symbol *newer) {
    return (struct pair){arena_format(comparison->arena, "%s.%s", class->path, name),
                         older,
                         newer,
                         class,
                         class->older_scope,
                         class->newer_scope};
}

/* Users may both build such a dict and read it, so either direction can break them. */
static void compare_key(struct comparison *comparison, const struct pair *pair,
                        struct change change, const struct dict_key *older,
                        const struct dict_key *newer) {
    struct change type = change;
    if (older->is_required != newer->is_required) {
        change.detail = newer->is_required ? "key made required" : "key made optional";
        change.breaks = newer->is_required ? VERDICT_YES : VERDICT_UNDECIDED;
        change.touch = newer->is_required ? TOUCHES_KEY_OMITTED : TOUCHES_KEY;
        comparison_add(comparison, pair, change);
    }
    if (older->is_readonly != newer->is_readonly) {
        change.detail = newer->is_readonly ? "key made read-only" : "key made writable";
        change.breaks = newer->is_readonly ? VERDICT_YES : VERDICT_NO;
        change.touch = TOUCHES_KEY_WRITES;
        comparison_add(comparison, pair, change);
    }
    type.detail = "type";
    types_compare(comparison, pair,
                  (struct type_pair){index_type(comparison->older.index, older->type.text),
                                     index_type(comparison->newer.index, newer->type.text),
                                     FLOWS_BOTH_WAYS},
                  type);
}

static void compare_key_named(struct comparison *comparison, const struct pair *class,
                              const struct dict_key *older, const struct dict_key *newer) {
    const char *name = (older ? older : newer)->name;
    struct pair pair = member_pair(comparison, class, name, class->older, class->newer);
    pair.class = NULL;
    struct change change = {
        .definition = arena_format(comparison->arena, "%s.%s", class->older->fullname, name),
        .touch = TOUCHES_KEY,
        .key = name};
    if (older && newer) {
        compare_key(comparison, &pair, change, older, newer);
        return;
    }
    change.kind = older ? CHANGE_REMOVED : CHANGE_ADDED;
    change.touch = older ? TOUCHES_KEY : TOUCHES_KEY_OMITTED;
    change.detail = older                ? "key removed"
                    : newer->is_required ? "key added, and required"
                                         : "key added";
    change.older = older ? older->type.text : NULL;
    change.newer = newer ? newer->type.text : NULL;
    change.breaks = older || newer->is_required ? VERDICT_YES : VERDICT_NO;
    comparison_add(comparison, &pair, change);
}

static struct map keys_by_name(struct arena *arena, const struct declaration *declaration) {
    struct map keys = {0};
    VEC_EACH (struct dict_key, key, declaration->keys)
        map_put(&keys, arena, str_from(key->name), key);
    return keys;
}

static void compare_keys(struct comparison *comparison, const struct pair *class) {
    const struct declaration *older = symbol_declaration(comparison->older.index, class->older);
    const struct declaration *newer = symbol_declaration(comparison->newer.index, class->newer);
    struct map old_keys = keys_by_name(comparison->arena, older);
    struct map new_keys = keys_by_name(comparison->arena, newer);
    VEC_EACH (const struct dict_key, key, older->keys)
        compare_key_named(comparison, class, key, map_get(&new_keys, str_from(key->name)));
    VEC_EACH (const struct dict_key, key, newer->keys)
        if (!map_get(&old_keys, str_from(key->name)))
            compare_key_named(comparison, class, NULL, key);
}

static bool is_objects(const struct symbol *member) {
    return member && cstr_starts_with(member->fullname, "builtins.object.");
}

static bool is_reported_elsewhere(struct comparison *comparison, const struct pair *constructor,
                                  struct pairs bases) {
    VEC_EACH (const struct pair, base, bases)
        if (member_constructor(comparison->older.index, base->older) == constructor->older &&
            member_constructor(comparison->newer.index, base->newer) == constructor->newer)
            return true;
    return !api_owns(&comparison->older.api, constructor->older->module) &&
           cstr_equal(constructor->older->fullname, constructor->newer->fullname);
}

static void compare_constructors(struct comparison *comparison, const struct pair *class,
                                 struct pairs bases) {
    const struct symbol *older = member_constructor(comparison->older.index, class->older);
    const struct symbol *newer = member_constructor(comparison->newer.index, class->newer);
    unsigned flags = class->older->flags | class->newer->flags;
    if (!older || !newer || flags & (BINDING_TYPED_DICT | BINDING_PROTOCOL))
        return;
    struct pair pair =
        member_pair(comparison, class, (is_objects(older) ? newer : older)->name, older, newer);
    pair.is_constructor = true;
    /* An enum calls its own constructor, and E(value) never does. */
    pair.is_guessed = flags & BINDING_ENUM;
    if (is_reported_elsewhere(comparison, &pair, bases) ||
        (flags & BINDING_ENUM && !api_owns(&comparison->older.api, older->module)))
        return;
    if (!is_objects(older) && !is_objects(newer) && !cstr_equal(older->name, newer->name))
        comparison_add(comparison, &pair,
                       (struct change){"constructor moved", older->name, newer->name,
                                       VERDICT_UNDECIDED, .binds_subclasses = true});
    if (newer->flags & ~older->flags & BINDING_DEPRECATED)
        comparison_add(
            comparison, &pair,
            (struct change){"deprecated", NULL,
                            symbol_declaration(comparison->newer.index, newer)->deprecation});
    overloads_compare(comparison, &pair, definition_old_view(comparison, &pair).calls,
                      definition_new_view(comparison, &pair).calls);
}

static bool is_listed(const char *name, const char *const *names) {
    for (; *names; names++)
        if (cstr_equal(name, *names))
            return true;
    return false;
}

/* These are compared for what they do, or are no concern of users. */
static bool is_machinery(const char *name) {
    static const char *const names[] = {"__init__",    "__new__",    "__hash__",        "__slots__",
                                        "__doc__",     "__module__", "__annotations__", "__dict__",
                                        "__weakref__", NULL};
    return is_listed(name, names);
}

/* Only Python calls these, and does without them. */
static bool is_hook(const char *name) {
    static const char *const names[] = {"__getattr__",
                                        "__del__",
                                        "__post_init__",
                                        "__attrs_post_init__",
                                        "__getstate__",
                                        "__setstate__",
                                        "__copy__",
                                        "__deepcopy__",
                                        "__getnewargs__",
                                        "__set_name__",
                                        "__reversed__",
                                        "__contains__",
                                        NULL};
    return is_listed(name, names);
}

/* mypy calls a protocol's attributes abstract too, but Python does not. */
static bool is_abstract(const struct symbol *member) {
    return member && (member->kind == KIND_METHOD || member->kind == KIND_PROPERTY) &&
           member->flags & BINDING_ABSTRACT;
}

static void add_removed(struct comparison *comparison, const struct pair *pair, const char *name) {
    const struct symbol *class = pair->class->newer;
    struct change change = definition_presence(comparison, pair, CHANGE_REMOVED);
    change.breaks =
        class->flags & BINDING_UNKNOWN_BASE || is_hook(name) ? VERDICT_UNDECIDED : VERDICT_YES;
    run_time_soften_removal(comparison, class, name, &change);
    change.touch = TOUCHES_ANY_USE;
    change.binds_subclasses = true;
    comparison_add(comparison, pair, change);
}

/* Each member is looked for through the whole MRO, so that moving it to a base is no change. */
static void compare_member(struct comparison *comparison, const struct pair *class,
                           const char *name) {
    const struct symbol *older = resolve_member(comparison->older.index, class->older, name);
    const struct symbol *newer = resolve_member(comparison->newer.index, class->newer, name);
    struct pair pair = member_pair(comparison, class, name,
                                   resolve_links_and_aliases(comparison->older.index, older),
                                   resolve_links_and_aliases(comparison->newer.index, newer));
    bool is_protocol = class->newer->flags & BINDING_PROTOCOL;
    pair.is_implemented = is_abstract(newer) || is_protocol;
    if (is_abstract(newer) && !is_abstract(older)) {
        comparison_add(comparison, &pair,
                       (struct change){older ? "made abstract" : "abstract method added", NULL,
                                       NULL, is_protocol ? VERDICT_UNDECIDED : VERDICT_YES,
                                       .binds_subclasses = true,
                                       .kind = older ? CHANGE_CHANGED : CHANGE_ADDED});
    } else if (!older && newer) {
        struct change change = definition_presence(comparison, &pair, CHANGE_ADDED);
        change.binds_subclasses = pair.is_implemented;
        comparison_add(comparison, &pair, change);
    } else if (older && !newer) {
        add_removed(comparison, &pair, name);
    } else if (is_objects(newer) && !is_objects(older) && cstr_equal(name, "__eq__") &&
               !(class->newer->flags & BINDING_DATACLASS)) {
        comparison_add(comparison, &pair,
                       (struct change){"removed, so instances are equal only to themselves", NULL,
                                       NULL, VERDICT_UNDECIDED, TOUCHES_ANY_USE,
                                       .kind = CHANGE_REMOVED});
    }
    if (!pair.older || !pair.newer || is_objects(older) || is_objects(newer))
        return;
    /* Any other class is compared under its own path. */
    if (pair.older->kind != KIND_CLASS || pair.newer->kind != KIND_CLASS ||
        symbol_is_nested_class(pair.older, class->older))
        definition_compare(comparison, &pair);
}

/* A new abstract member binds subclasses even if it is private. If a public base has it, this class
 * is named only if users could make one before. */
static struct symbols new_abstract_members(struct comparison *comparison,
                                           const struct pair *class) {
    struct index *index = comparison->newer.index;
    struct symbols found = {0};
    if (!(class->newer->flags & BINDING_ABSTRACT))
        return found;
    struct symbols ancestry = members_ancestry(index, class->newer);
    VEC_EACH (const struct symbol *, ancestor, ancestry) {
        bool is_covered =
            *ancestor != class->newer && class->older->flags & BINDING_ABSTRACT &&
            map_get(&comparison->newer.api.preferred, symbol_key(*ancestor)) &&
            symbol_inherits(comparison->older.index, class->older, (*ancestor)->fullname);
        struct symbols table = is_covered ? (struct symbols){0} : symbol_table(index, *ancestor);
        VEC_EACH (const struct symbol *, entry, table)
            if (is_abstract(*entry) &&
                resolve_member(index, class->newer, (*entry)->name) == *entry &&
                !is_abstract(resolve_member(comparison->older.index, class->older, (*entry)->name)))
                VEC_PUSH(comparison->arena, found, *entry);
    }
    return found;
}

/* Those of a public ancestor that is gone were listed there, and must be looked for here. */
static struct symbols orphaned_members(struct comparison *comparison, const struct pair *class) {
    struct symbols found = {0};
    struct symbols ancestry = members_ancestry(comparison->older.index, class->older);
    VEC_EACH (const struct symbol *, ancestor, ancestry) {
        if (*ancestor == class->older ||
            !map_get(&comparison->older.api.preferred, symbol_key(*ancestor)))
            continue;
        if (comparison_successor(comparison, *ancestor))
            break;
        struct symbols members = api_members(&comparison->older.api, *ancestor);
        VEC_EACH (const struct symbol *, member, members)
            VEC_PUSH(comparison->arena, found, *member);
    }
    return found;
}

static void compare_members(struct comparison *comparison, const struct pair *class) {
    const struct symbols lists[] = {api_members(&comparison->older.api, class->older),
                                    api_members(&comparison->newer.api, class->newer),
                                    orphaned_members(comparison, class),
                                    new_abstract_members(comparison, class)};
    struct map seen = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        VEC_EACH (const struct symbol *, member, lists[i])
            if (map_add(&seen, comparison->arena, str_from((*member)->name)) &&
                !is_machinery((*member)->name))
                compare_member(comparison, class, (*member)->name);
}

void class_compare(struct comparison *comparison, const struct pair *pair) {
    struct arena *arena = comparison->arena;
    struct pair class = {pair->path, pair->older, pair->newer};
    types_enter_generic(comparison, &class);
    const struct type *self = types_fix_variable(
        comparison, &class.older_scope, STR("Self"),
        types_old_normal_form(comparison, &class,
                              class_instance(comparison->older.index, arena, class.older)));
    VEC_PUSH(arena, class.newer_scope, (struct substitute){STR("Self"), self});

    struct pairs bases = bases_compare(comparison, &class);
    traits_compare(comparison, &class, bases);
    if (!side_hides(&comparison->older, class.older) ||
        !cstr_equal(class.path, class.older->fullname))
        compare_constructors(comparison, &class, bases);
    if (class.older->flags & class.newer->flags & BINDING_TYPED_DICT)
        compare_keys(comparison, &class);
    compare_members(comparison, &class);
    run_time_compare_owners(comparison, &class);
}
