#include "query/api/compare/cause.h"

#include "query/api/compare/types.h"
#include "semantic/symbols/resolve.h"
#include "semantic/types/text.h"

enum {
    MOST_NESTING = 40, /* of unions within the aliases of a union */
    MOST_LISTED = 20,  /* of the members that one lost or gained */
};

static const struct symbol *alias_named(struct index *index, const struct type *type) {
    const struct symbol *symbol =
        type->kind == TYPE_NAMED ? resolve_type_str(index, type->name) : NULL;
    return symbol && symbol->kind == KIND_ALIAS ? symbol : NULL;
}

static const struct type *target_of(struct index *index, const struct symbol *alias) {
    return index_type(index, symbol_declaration(index, alias)->type.text);
}

/* One side's members of a union that the other side lacks, as they are written. */
struct leftovers {
    struct side *side;
    struct arena *arena;
    struct map seen; /* starts with the other side's members */
    struct types found;
    bool shares_any;
};

static void find_leftovers(struct leftovers *leftovers, const struct type *type, int nesting) {
    const struct type *normal_form = type_normalize(&leftovers->side->type_context, type);
    const void *seen = normal_form_recall(&leftovers->seen, normal_form, NULL);
    leftovers->shares_any |= seen == normal_form;
    if (seen)
        return;
    normal_form_remember(&leftovers->seen, leftovers->arena, normal_form, NULL, leftovers);
    const struct type *target = type_unalias(leftovers->side->index, leftovers->arena, type);
    if (target->kind != TYPE_UNION || nesting == MOST_NESTING)
        VEC_PUSH(leftovers->arena, leftovers->found, type);
    else
        VEC_EACH (const struct type *, member, target->items)
            find_leftovers(leftovers, *member, nesting + 1);
}

static struct leftovers leftovers_of(struct comparison *comparison, struct side *side,
                                     const struct type *type,
                                     const struct type *other_normal_form) {
    struct leftovers leftovers = {side, comparison->arena};
    struct types others = normal_form_members(&other_normal_form);
    VEC_EACH (const struct type *, other, others)
        normal_form_remember(&leftovers.seen, comparison->arena, *other, NULL, *other);
    find_leftovers(&leftovers, type, 0);
    return leftovers;
}

/* JSON repeats it in each row, so it must stay short. */
static const char *text_of(struct arena *arena, struct types members) {
    if (members.count <= MOST_LISTED)
        return members.count ? type_text(arena, type_union(arena, members)) : NULL;
    return arena_format(arena, "%s | and %zu more",
                        text_of(arena, (struct types){members.items, MOST_LISTED}),
                        members.count - MOST_LISTED);
}

static struct cause *describe_alias(struct comparison *comparison, const struct symbol *alias,
                                    const struct type *older, const struct type *newer) {
    struct leftovers lost = leftovers_of(comparison, &comparison->older, older,
                                         type_normalize(&comparison->newer.type_context, newer));
    struct leftovers gained = leftovers_of(comparison, &comparison->newer, newer,
                                           type_normalize(&comparison->older.type_context, older));
    const char *detail = !gained.found.count ? "alias lost"
                         : !lost.found.count ? "alias gained"
                         : lost.shares_any   ? "alias changed in part"
                                             : "alias changed";
    return comparison_cause(comparison, (struct cause){alias->fullname, detail,
                                                       text_of(comparison->arena, lost.found),
                                                       text_of(comparison->arena, gained.found)});
}

struct cause *cause_of_aliases(struct comparison *comparison, const struct symbol *older,
                               const struct symbol *newer) {
    struct cause **cause = normal_form_recall(&comparison->alias_causes, older, newer);
    if (cause)
        return *cause;
    cause = ARENA_NEW(comparison->arena, struct cause *); /* kept first, as it may be recursive */
    normal_form_remember(&comparison->alias_causes, comparison->arena, older, newer, cause);

    struct index *index = comparison->newer.index;
    struct type_parameters variables = symbol_type_parameters(comparison->older.index, older);
    struct types names = {0};
    VEC_EACH (const struct type_parameter, variable, variables)
        VEC_PUSH(comparison->arena, names, type_variable(comparison->arena, variable->name));
    const struct type *before = target_of(comparison->older.index, older);
    const struct type *after = type_substitute(
        comparison->arena, target_of(index, newer),
        substitution_of(comparison->arena, symbol_type_parameters(index, newer), names));
    if (type_normalize(&comparison->older.type_context, before) ==
        type_normalize(&comparison->newer.type_context, after))
        return NULL;
    *cause = cause_of_types(comparison, &(struct pair){0}, before, after);
    if (!*cause)
        *cause = describe_alias(comparison, older, before, after);
    return *cause;
}

/* Of a name in an annotation that is as it was, or that only follows a renaming. */
static struct cause *cause_of_names(struct comparison *comparison, const struct type *older,
                                    const struct type *newer) {
    const struct symbol *before = resolve_type_str(comparison->older.index, older->name);
    const struct symbol *after = resolve_type_str(comparison->newer.index, newer->name);
    if (!before || !after)
        return NULL;
    if (alias_named(comparison->older.index, older) && alias_named(comparison->newer.index, newer))
        return cstr_equal(before->name, after->name) ||
                       !resolve_type_name(comparison->newer.index, before->fullname)
                   ? cause_of_aliases(comparison, before, after)
                   : NULL;
    if (before->kind != after->kind && cstr_equal(before->fullname, after->fullname))
        return comparison_cause(comparison,
                                (struct cause){before->fullname, "kind changed",
                                               kind_names[before->kind], kind_names[after->kind]});
    if (before->kind == KIND_CLASS && !comparison_successor(comparison, before))
        return comparison_cause(comparison, (struct cause){before->fullname, "class replaced by",
                                                           .newer = after->fullname});
    return NULL;
}

static const struct type *part_of(const struct type *type, size_t number) {
    if (number < type->items.count)
        return type->items.items[number];
    number -= type->items.count;
    return number < type->fields.count ? type->fields.items[number].type : type->inner;
}

struct cause *cause_of_types(struct comparison *comparison, const struct pair *pair,
                             const struct type *older, const struct type *newer) {
    if (older->kind != newer->kind)
        return NULL;
    struct cause *cause =
        older->kind == TYPE_NAMED ? cause_of_names(comparison, older, newer) : NULL;
    if (cause || !str_equal(older->name, newer->name) || older->items.count != newer->items.count ||
        older->fields.count != newer->fields.count)
        return cause;
    size_t count = older->items.count + older->fields.count + (older->inner && newer->inner);
    for (size_t i = 0; i < count; i++) {
        const struct type *before = part_of(older, i);
        const struct type *after = part_of(newer, i);
        if (types_old_normal_form(comparison, pair, before) ==
            types_new_normal_form(comparison, pair, after))
            continue;
        struct cause *inner = cause_of_types(comparison, pair, before, after);
        /* Within a recursive alias, its own name has no cause yet. */
        if (!inner && !type_equal(before, after))
            return NULL;
        cause = cause ? cause : inner;
    }
    return cause;
}
