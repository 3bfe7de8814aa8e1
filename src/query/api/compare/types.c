#include "query/api/compare/types.h"

#include "python/names.h"
#include "query/api/compare/cause.h"
#include "semantic/types/text.h"

const struct type *types_old_normal_form(struct comparison *comparison, const struct pair *pair,
                                         const struct type *type) {
    return type_normalize(&comparison->older.type_context,
                          type_substitute(comparison->arena, type, pair->older_scope));
}

const struct type *types_new_normal_form(struct comparison *comparison, const struct pair *pair,
                                         const struct type *type) {
    return type_normalize(&comparison->newer.type_context,
                          type_substitute(comparison->arena, type, pair->newer_scope));
}

static bool is_spec_part(const struct type *type) {
    return type->kind == TYPE_SPEC_ARGS || type->kind == TYPE_SPEC_KWARGS;
}

struct type_verdict types_judge(struct comparison *comparison, const struct pair *pair,
                                struct type_pair types) {
    struct type_context *old_side = &comparison->older.type_context;
    struct type_context *new_side = &comparison->newer.type_context;
    const struct type *older = type_substitute(comparison->arena, types.older, pair->older_scope);
    const struct type *newer = type_substitute(comparison->arena, types.newer, pair->newer_scope);
    enum likeness likeness = normal_form_compare(old_side, older, new_side, newer);
    const struct type *before = type_normalize(old_side, older);
    const struct type *after = type_normalize(new_side, newer);
    if (likeness == NORMAL_FORMS_SAME || (is_spec_part(before) && before->kind == after->kind))
        return (struct type_verdict){0};
    enum verdict widened = subtype_judge(new_side, before, after);
    enum verdict narrowed = subtype_judge(new_side, after, before);
    if (widened == VERDICT_YES && narrowed == VERDICT_YES) /* such as int | bool, and int */
        return likeness == NORMAL_FORMS_DIFFER
                   ? (struct type_verdict){0}
                   : (struct type_verdict){"changed", VERDICT_UNDECIDED};
    enum verdict is_safe = types.flow == FLOWS_IN ? widened : narrowed;
    if (types.flow == FLOWS_BOTH_WAYS && widened != narrowed)
        is_safe = VERDICT_UNDECIDED;
    return (struct type_verdict){widened == VERDICT_YES    ? "widened"
                                 : narrowed == VERDICT_YES ? "narrowed"
                                                           : "changed",
                                 verdict_not(is_safe)};
}

static void note_private_class(struct comparison *comparison, const struct type *type,
                               bool is_given) {
    const struct symbol *older = map_get(&comparison->predecessors, type->name);
    const struct symbol *newer = older ? comparison_successor(comparison, older) : NULL;
    if (!newer || older->kind != KIND_CLASS || newer->kind != KIND_CLASS ||
        !side_hides(&comparison->older, older))
        return;
    bool is_ours = name_is_within(older->fullname, comparison->older.api.package) ||
                   name_has_private_part(older->fullname);
    /* Users can make only these without the class's name. */
    bool is_met = is_given || older->flags & (BINDING_TYPED_DICT | BINDING_PROTOCOL);
    if (is_ours && is_met)
        VEC_PUSH(comparison->arena, comparison->private_classes,
                 (struct pair){older->fullname, older, newer});
}

/* `is_given` tells what users are given from what they pass. */
static void reach(struct comparison *comparison, struct side *side, const struct type *normal_form,
                  bool is_given) {
    const struct side *other = side == &comparison->older ? &comparison->newer : &comparison->older;
    const void *way = is_given ? comparison : NULL;
    if (normal_form_recall(&side->reached, normal_form, way))
        return;
    normal_form_remember(&side->reached, comparison->arena, normal_form, way, side);
    if (normal_form->kind == TYPE_NAMED && normal_form->items.count)
        reach(comparison, side,
              type_normalize(&comparison->newer.type_context,
                             type_named(comparison->arena, normal_form->name, (struct types){0})),
              is_given);
    else if (normal_form->kind == TYPE_NAMED &&
             normal_form_recall(&other->reached, normal_form, way))
        note_private_class(comparison, normal_form, is_given);
    VEC_EACH (const struct type *, item, normal_form->items)
        reach(comparison, side, *item, is_given);
    VEC_EACH (const struct type_field, field, normal_form->fields)
        reach(comparison, side, field->type, !is_given);
    if (normal_form->inner && normal_form->kind != TYPE_VARIABLE)
        reach(comparison, side, normal_form->inner, is_given);
}

bool types_describe(struct comparison *comparison, const struct pair *pair, struct type_pair types,
                    struct change *change) {
    struct arena *arena = comparison->arena;
    bool is_given = types.flow == FLOWS_OUT;
    reach(comparison, &comparison->older, types_old_normal_form(comparison, pair, types.older),
          is_given);
    reach(comparison, &comparison->newer, types_new_normal_form(comparison, pair, types.newer),
          is_given);
    struct type_verdict verdict = types_judge(comparison, pair, types);
    if (!verdict.how)
        return false;
    change->detail = arena_format(arena, "%s %s", change->detail, verdict.how);
    change->older = type_text(arena, types.older);
    change->newer = type_text(arena, types.newer);
    change->breaks = verdict.breaks;
    change->is_of_type = true;
    if (!change->cause)
        change->cause = cause_of_types(comparison, pair, types.older, types.newer);
    return true;
}

void types_compare(struct comparison *comparison, const struct pair *pair, struct type_pair types,
                   struct change change) {
    if (types_describe(comparison, pair, types, &change))
        comparison_add(comparison, pair, change);
}

const struct type *types_bound(struct arena *arena, const struct type_parameter *variable) {
    if (variable->constraints.count)
        return type_union(arena, variable->constraints);
    return variable->bound ? variable->bound
                           : type_named(arena, STR("builtins.object"), (struct types){0});
}

const struct type *types_fix_variable(struct comparison *comparison, struct substitution *scope,
                                      struct str name, const struct type *bound) {
    struct type *variable = type_variable(comparison->arena, name);
    variable->inner = bound;
    const struct type *normal_form = type_normalize(&comparison->older.type_context, variable);
    VEC_PUSH(comparison->arena, *scope, (struct substitute){name, normal_form});
    return normal_form;
}

static void compare_parameter(struct comparison *comparison, const struct pair *pair,
                              const struct type_parameter *older,
                              const struct type_parameter *newer) {
    static const char *const variances[] = {"invariant", "covariant", "contravariant"};
    struct arena *arena = comparison->arena;
    const char *name = arena_cstr(arena, older->name);
    types_compare(
        comparison, pair,
        (struct type_pair){types_bound(arena, older), types_bound(arena, newer), FLOWS_IN},
        (struct change){arena_format(arena, "bound of %s", name), .touch = TOUCHES_ANY_USE});
    if (older->variance != newer->variance && older->variance != VARIANCE_UNKNOWN &&
        newer->variance != VARIANCE_UNKNOWN)
        comparison_add(comparison, pair,
                       (struct change){arena_format(arena, "variance of %s changed", name),
                                       variances[older->variance], variances[newer->variance],
                                       older->variance == INVARIANT ? VERDICT_NO : VERDICT_YES,
                                       TOUCHES_ANY_USE});
}

static bool line_up(struct type_parameters older, struct type_parameters newer) {
    for (size_t i = 0; i < older.count && older.count == newer.count; i++)
        if (older.items[i].kind != newer.items[i].kind)
            return false;
    return older.count == newer.count;
}

/* By position; but if they do not line up, by name. */
static const struct type_parameter *partner_of(const struct type_parameter *variable,
                                               struct type_parameters newer,
                                               struct type_parameters older) {
    if (line_up(older, newer))
        return &older.items[variable - newer.items];
    VEC_EACH (const struct type_parameter, other, older)
        if (str_equal(other->name, variable->name))
            return other;
    return NULL;
}

void types_enter_generic(struct comparison *comparison, struct pair *pair) {
    struct arena *arena = comparison->arena;
    struct type_parameters older = symbol_type_parameters(comparison->older.index, pair->older);
    struct type_parameters newer = symbol_type_parameters(comparison->newer.index, pair->newer);
    pair->older_scope = pair->newer_scope = (struct substitution){0};
    VEC_EACH (const struct type_parameter, variable, older)
        types_fix_variable(comparison, &pair->older_scope, variable->name,
                           variable->kind == VARIABLE_PLAIN ? types_bound(arena, variable) : NULL);
    VEC_EACH (const struct type_parameter, variable, newer) {
        const struct type_parameter *partner = partner_of(variable, newer, older);
        VEC_PUSH(arena, pair->newer_scope,
                 (struct substitute){variable->name,
                                     partner ? pair->older_scope.items[partner - older.items].type
                                             : &type_any});
    }
    if (line_up(older, newer)) {
        for (size_t i = 0; i < older.count; i++)
            compare_parameter(comparison, pair, &older.items[i], &newer.items[i]);
        return;
    }
    /* C[int] has too many arguments now, or too few unless the new parameters have defaults. */
    comparison_add(
        comparison, pair,
        (struct change){"type parameters changed",
                        symbol_declaration(comparison->older.index, pair->older)->type_parameters,
                        symbol_declaration(comparison->newer.index, pair->newer)->type_parameters,
                        newer.count < older.count && !type_parameters_are_variadic(newer)
                            ? VERDICT_YES
                        : older.count ? VERDICT_UNDECIDED
                                      : VERDICT_NO,
                        TOUCHES_ANY_USE});
}
