#include "api/diff_definition.h"

#include "api/diff_function.h"
#include "lookup/members.h"
#include "lookup/resolve.h"
#include "meaning/stub.h"
#include "model/names.h"

static struct arena *arena_of(const struct comparison *comparison) {
    return &comparison->newer.index->arena;
}

static void note(struct comparison *comparison, const char *path, const char *detail,
                 const char *older, const char *newer, enum verdict breaks) {
    change_add(comparison,
               (struct change){path, CHANGE_CHANGED, NULL, detail, older, newer, breaks});
}

void diff_presence(struct comparison *comparison, const char *path, enum change_kind kind,
                   const struct symbol *definition, enum verdict breaks) {
    bool is_added = kind == CHANGE_ADDED;
    const char *what = definition ? kind_names[definition->kind] : "name";
    const char *type =
        definition
            ? stub_type(is_added ? comparison->newer.index : comparison->older.index, definition)
            : NULL;
    change_add(comparison, (struct change){path, kind, NULL,
                                           arena_format(arena_of(comparison), "%s %s", what,
                                                        is_added ? "added" : "removed"),
                                           is_added ? NULL : type, is_added ? type : NULL, breaks});
}

/* The bases that users can rely on: those in the API and those from other libraries, as far as the
 * package's own classes name them. */
static struct symbols visible_bases(const struct side *side, const struct symbol *class) {
    struct index *index = side->index;
    struct symbols bases = {0};
    struct map seen = {0};
    struct symbols ancestry = members_ancestry(index, class);
    VEC_EACH (const struct symbol *, heir, ancestry) {
        if (!api_owns(&side->api, (*heir)->module))
            continue;
        VEC_EACH (const struct base, base, symbol_declaration(index, *heir)->bases) {
            const struct symbol *symbol = resolve_type_name(index, base->fullname);
            if (!symbol || cstr_equal(symbol->fullname, "builtins.object"))
                continue;
            bool is_visible = api_owns(&side->api, symbol->module)
                                  ? map_get(&side->api.preferred, symbol_key(symbol)) != NULL
                                  : !name_is_private(str_from(symbol->name));
            if (is_visible && map_add(&seen, &index->arena, symbol_key(symbol)))
                VEC_PUSH(&index->arena, bases, symbol);
        }
    }
    return bases;
}

static const char *new_name_of(struct comparison *comparison, const char *old_fullname) {
    return meaning_of(&comparison->older.interpreter, old_fullname, (struct scope){0})->text;
}

static void compare_bases(struct comparison *comparison, const struct pair *pair) {
    struct symbols old_bases = visible_bases(&comparison->older, pair->older);
    VEC_EACH (const struct symbol *, base, old_bases)
        if (!symbol_inherits(comparison->newer.index, pair->newer,
                             new_name_of(comparison, (*base)->fullname)))
            change_add(comparison,
                       (struct change){pair->path, CHANGE_REMOVED, NULL, "base class removed",
                                       (*base)->fullname, NULL, VERDICT_YES});

    struct map had = {0};
    struct cstr_vec ancestors = symbol_ancestors(comparison->older.index, pair->older);
    VEC_EACH (const char *, ancestor, ancestors)
        map_add(&had, arena_of(comparison), str_from(new_name_of(comparison, *ancestor)));
    struct symbols new_bases = visible_bases(&comparison->newer, pair->newer);
    VEC_EACH (const struct symbol *, base, new_bases)
        if (!map_get(&had, str_from((*base)->fullname)))
            change_add(comparison,
                       (struct change){pair->path, CHANGE_ADDED, NULL, "base class added", NULL,
                                       (*base)->fullname, VERDICT_NO});
}

static void compare_base_arguments(struct comparison *comparison, const struct pair *pair) {
    VEC_EACH (const struct base, older,
              symbol_declaration(comparison->older.index, pair->older)->bases) {
        const struct tree *before =
            meaning_of(&comparison->older.interpreter, older->type.text, pair->older_scope);
        VEC_EACH (const struct base, newer,
                  symbol_declaration(comparison->newer.index, pair->newer)->bases)
            if (cstr_equal(before->text, newer->fullname) &&
                before->digest !=
                    meaning_of(&comparison->newer.interpreter, newer->type.text, pair->newer_scope)
                        ->digest)
                note(comparison, pair->path, "base class's arguments changed", older->type.text,
                     newer->type.text, VERDICT_UNDECIDED);
    }
}

static const char *member_path(struct comparison *comparison, const struct pair *pair,
                               const char *name) {
    return arena_format(arena_of(comparison), "%s.%s", pair->path, name);
}

static void compare_key(struct comparison *comparison, const struct pair *pair,
                        const struct dict_key *older, const struct dict_key *newer) {
    if (older->is_required != newer->is_required)
        note(comparison, pair->path, newer->is_required ? "key made required" : "key made optional",
             NULL, NULL, newer->is_required ? VERDICT_YES : VERDICT_UNDECIDED);
    /* Users may both build such a dict and read it, so either direction can break them. */
    change_add_type(comparison, pair, FLOWS_BOTH_WAYS, "type", NULL, older->type.text,
                    newer->type.text);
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
    struct map old_keys = keys_by_name(arena_of(comparison), older);
    struct map new_keys = keys_by_name(arena_of(comparison), newer);
    struct pair pair = *class;
    VEC_EACH (const struct dict_key, key, older->keys) {
        const struct dict_key *partner = map_get(&new_keys, str_from(key->name));
        pair.path = member_path(comparison, class, key->name);
        if (partner)
            compare_key(comparison, &pair, key, partner);
        else
            change_add(comparison, (struct change){pair.path, CHANGE_REMOVED, NULL, "key removed",
                                                   key->type.text, NULL, VERDICT_YES});
    }
    VEC_EACH (const struct dict_key, key, newer->keys)
        if (!map_get(&old_keys, str_from(key->name)))
            change_add(
                comparison,
                (struct change){member_path(comparison, class, key->name), CHANGE_ADDED, NULL,
                                key->is_required ? "key added, and required" : "key added", NULL,
                                key->type.text, key->is_required ? VERDICT_YES : VERDICT_NO});
}

static struct scope member_scope(struct side *side, const struct symbol *class,
                                 const struct symbol *member) {
    return scope_of_class(&side->interpreter, class, symbol_owner(side->index, member));
}

static bool is_abstract(const struct symbol *member) {
    return member && member->kind != KIND_CLASS && member->flags & BINDING_ABSTRACT;
}

static void compare_member(struct comparison *comparison, const struct pair *class,
                           const char *name) {
    const struct symbol *older = resolve_member(comparison->older.index, class->older, name);
    const struct symbol *newer = resolve_member(comparison->newer.index, class->newer, name);
    struct pair pair = {member_path(comparison, class, name),
                        resolve_links_and_aliases(comparison->older.index, older),
                        resolve_links_and_aliases(comparison->newer.index, newer)};
    if (is_abstract(newer) && !is_abstract(older)) {
        change_add(comparison,
                   (struct change){pair.path, older ? CHANGE_CHANGED : CHANGE_ADDED, NULL,
                                   older ? "made abstract" : "abstract method added", NULL, NULL,
                                   VERDICT_YES});
    } else if (!older && newer) {
        bool burdens_implementers = class->newer->flags & BINDING_PROTOCOL;
        diff_presence(comparison, pair.path, CHANGE_ADDED, pair.newer,
                      burdens_implementers ? VERDICT_UNDECIDED : VERDICT_NO);
    } else if (older && !newer) {
        diff_presence(comparison, pair.path, CHANGE_REMOVED, pair.older,
                      class->newer->flags & BINDING_UNKNOWN_BASE ? VERDICT_UNDECIDED : VERDICT_YES);
    }
    if (!pair.older || !pair.newer)
        return;
    /* Any other class is compared under its own path. */
    if (pair.older->kind == KIND_CLASS && pair.newer->kind == KIND_CLASS &&
        !symbol_is_nested_class(pair.older, class->older))
        return;
    pair.older_scope = member_scope(&comparison->older, class->older, older);
    pair.newer_scope = member_scope(&comparison->newer, class->newer, newer);
    diff_definition(comparison, &pair);
}

/* A new abstract member binds subclasses even if it is private or inherited. */
static struct symbols new_abstract_members(struct comparison *comparison, const struct pair *pair) {
    struct symbols found = {0};
    if (!(pair->newer->flags & BINDING_ABSTRACT))
        return found;
    struct symbols members = members_with_inherited(comparison->newer.index, pair->newer);
    VEC_EACH (const struct symbol *, member, members)
        if (is_abstract(*member) &&
            !is_abstract(resolve_member(comparison->older.index, pair->older, (*member)->name)))
            VEC_PUSH(arena_of(comparison), found, *member);
    return found;
}

/* Each member is looked for through the whole MRO, so that moving it to a base is no change. */
static void compare_members(struct comparison *comparison, const struct pair *pair) {
    const struct symbols lists[] = {api_members(&comparison->older.api, pair->older),
                                    api_members(&comparison->newer.api, pair->newer),
                                    new_abstract_members(comparison, pair)};
    struct map seen = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        VEC_EACH (const struct symbol *, member, lists[i])
            if (map_add(&seen, arena_of(comparison), str_from((*member)->name)))
                compare_member(comparison, pair, (*member)->name);
}

static void compare_classes(struct comparison *comparison, const struct pair *pair) {
    const char *older = symbol_declaration(comparison->older.index, pair->older)->type_parameters;
    const char *newer = symbol_declaration(comparison->newer.index, pair->newer)->type_parameters;
    size_t old_count = tree_parse_parameters(arena_of(comparison), older).count;
    if (old_count != tree_parse_parameters(arena_of(comparison), newer).count)
        note(comparison, pair->path, "type parameters changed", older, newer,
             old_count ? VERDICT_UNDECIDED : VERDICT_NO);
    else
        change_enter_generic(comparison, pair, older, newer);
    struct pair inside = {pair->path, pair->older, pair->newer,
                          scope_of_class(&comparison->older.interpreter, pair->older, pair->older),
                          scope_of_class(&comparison->newer.interpreter, pair->newer, pair->newer)};
    compare_bases(comparison, pair);
    compare_base_arguments(comparison, &inside);
    compare_keys(comparison, &inside);
    compare_members(comparison, pair);
}

static bool holds_a_value(const struct symbol *symbol) {
    return symbol->kind == KIND_VARIABLE || symbol->kind == KIND_ATTRIBUTE ||
           symbol->kind == KIND_PROPERTY;
}

static bool is_settable(const struct symbol *symbol) {
    return symbol->kind == KIND_PROPERTY ? symbol->flags & BINDING_SETTABLE
                                         : !(symbol->flags & BINDING_READ_ONLY);
}

/* mypy gives such a member its value's type, which users do not see. */
static bool is_enum_member(struct index *index, const struct symbol *symbol) {
    const struct symbol *owner =
        symbol->kind == KIND_ATTRIBUTE ? symbol_owner(index, symbol) : NULL;
    return owner && owner->flags & BINDING_ENUM && !(symbol->flags & BINDING_SET_ON_SELF);
}

static void compare_values(struct comparison *comparison, const struct pair *pair) {
    const struct declaration *older = symbol_declaration(comparison->older.index, pair->older);
    const struct declaration *newer = symbol_declaration(comparison->newer.index, pair->newer);
    bool is_locked = is_settable(pair->older) && !is_settable(pair->newer);
    if (pair->older->kind != pair->newer->kind)
        note(comparison, pair->path, "kind changed", kind_names[pair->older->kind],
             kind_names[pair->newer->kind], is_locked ? VERDICT_YES : VERDICT_NO);
    else if (is_locked)
        note(comparison, pair->path, "made read-only", NULL, NULL, VERDICT_YES);
    if (older->value && newer->value && !cstr_equal(older->value, newer->value))
        note(comparison, pair->path, "value changed", older->value, newer->value, VERDICT_NO);
    if (!is_enum_member(comparison->newer.index, pair->newer))
        change_add_type(comparison, pair, FLOWS_OUT, "type", NULL, older->type.text,
                        newer->type.text);
}

static bool is_function(const struct symbol *symbol) {
    return symbol->kind == KIND_FUNCTION || symbol->kind == KIND_METHOD;
}

/* A function, or a variable that holds one, as after `old_name = new_name`. */
static bool is_callable(struct side *side, const struct symbol *symbol) {
    const char *type = symbol_declaration(side->index, symbol)->type.text;
    return is_function(symbol) ||
           (holds_a_value(symbol) && symbol->kind != KIND_PROPERTY &&
            subtype_is_callable(meaning_of(&side->interpreter, type, (struct scope){0})));
}

/* A variable's callable type has no parameters of its own to compare, so it is compared whole. */
static void compare_callables(struct comparison *comparison, const struct pair *pair) {
    change_add_type(comparison, pair, FLOWS_OUT, "type", NULL,
                    stub_type(comparison->older.index, pair->older),
                    stub_type(comparison->newer.index, pair->newer));
}

void diff_definition(struct comparison *comparison, const struct pair *pair) {
    const struct declaration *older = symbol_declaration(comparison->older.index, pair->older);
    const struct declaration *newer = symbol_declaration(comparison->newer.index, pair->newer);
    unsigned gained = pair->newer->flags & ~pair->older->flags;
    if (gained & BINDING_DEPRECATED)
        note(comparison, pair->path, "deprecated", NULL, newer->deprecation, VERDICT_NO);
    if (gained & BINDING_FINAL &&
        (pair->newer->kind == KIND_CLASS || pair->newer->kind == KIND_METHOD))
        note(comparison, pair->path, "made final", NULL, NULL, VERDICT_UNDECIDED);

    if (holds_a_value(pair->older) && holds_a_value(pair->newer)) {
        compare_values(comparison, pair);
    } else if (is_function(pair->older) && is_function(pair->newer)) {
        diff_function(comparison, pair);
    } else if (is_callable(&comparison->older, pair->older) &&
               is_callable(&comparison->newer, pair->newer)) {
        compare_callables(comparison, pair);
    } else if (pair->older->kind != pair->newer->kind) {
        note(comparison, pair->path, "kind changed", kind_names[pair->older->kind],
             kind_names[pair->newer->kind], VERDICT_YES);
    } else if (pair->older->kind == KIND_CLASS) {
        compare_classes(comparison, pair);
    } else { /* aliases, and the bounds of type variables */
        struct pair inner =
            change_enter_generic(comparison, pair, older->type_parameters, newer->type_parameters);
        change_add_type(comparison, &inner, FLOWS_BOTH_WAYS, "type", NULL, older->type.text,
                        newer->type.text);
    }
}
