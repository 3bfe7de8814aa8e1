#include "query/api/compare/overloads.h"

#include "query/api/compare/cover.h"
#include "semantic/symbols/written.h"
#include "semantic/types/text.h"

static const struct type_field *subject_of(const struct shift *shift) {
    return shift->older ? shift->older : shift->newer;
}

static bool is_same_shift(const struct shift *a, const struct shift *b) {
    return a->kind == b->kind && str_equal(subject_of(a)->name, subject_of(b)->name);
}

/* Whether a shift that is in the way of the nearest overload is in the way of all. */
static enum verdict breaks_all(const struct cover *cover, const struct shift *shift) {
    enum verdict breaks = VERDICT_NO;
    VEC_EACH (const struct call_fit, part, cover->parts)
        for (size_t i = 0; i < part->shifts.count; i++)
            if (is_same_shift(&part->shifts.items[i], shift))
                breaks = verdict_most(
                    breaks, verdict_least(part->breaks[i], verdict_not(part->takes_calls)));
    return breaks;
}

/* All that the overloads take, between them, for one parameter. */
static const struct type *taken_for(struct arena *arena, const struct cover *cover,
                                    const struct shift *shift) {
    struct types types = {0};
    VEC_EACH (const struct call_fit, part, cover->parts)
        VEC_EACH (const struct shift, other, part->shifts)
            if (is_same_shift(other, shift))
                VEC_PUSH(arena, types, other->newer->type);
    return type_union(arena, types);
}

/* Returns the worst that it added. */
static enum verdict add_shifts(struct comparison *comparison, const struct cover *cover) {
    const struct call_fit *fit = &cover->nearest;
    enum verdict worst = VERDICT_NO;
    for (size_t i = 0; i < fit->shifts.count; i++) {
        const struct shift *shift = &fit->shifts.items[i];
        struct change change;
        if (!call_describe_shift(comparison, fit, i, &change))
            continue;
        if (cover->parts.count && change.breaks != VERDICT_NO) {
            change.breaks = breaks_all(cover, shift);
            if (shift->kind == SHIFT_NONE) {
                struct type_pair types = {shift->older->type,
                                          taken_for(comparison->arena, cover, shift), FLOWS_IN};
                change.newer = type_text(comparison->arena, types.newer);
                change.parameter.taken = types_new_normal_form(comparison, &fit->pair, types.newer);
                change.breaks =
                    verdict_least(change.breaks, types_judge(comparison, &fit->pair, types).breaks);
            }
            if (change.breaks == VERDICT_NO)
                continue;
        }
        change.breaks = verdict_least(change.breaks, verdict_not(cover->takes_calls));
        worst = verdict_most(worst, change.breaks);
        comparison_add(comparison, &fit->pair, change);
    }
    return worst;
}

/* What the old calls give now, whichever overloads take them. */
static const struct type *result_of(struct comparison *comparison, const struct cover *cover) {
    struct types results = {0};
    VEC_EACH (const struct call_fit, part, cover->parts) {
        const struct type *result = part->newer->callable->inner;
        const struct type *normal_form = types_new_normal_form(comparison, &part->pair, result);
        /* It is left as it is written unless its own variables are in it. */
        if (part->takes_calls != VERDICT_NO)
            VEC_PUSH(comparison->arena, results,
                     normal_form == types_new_normal_form(comparison, &cover->nearest.pair, result)
                         ? result
                         : normal_form);
    }
    return results.count ? type_union(comparison->arena, results)
                         : cover->nearest.newer->callable->inner;
}

static const char *text_of(struct arena *arena, const struct call_form *form) {
    return type_text(arena, form->callable);
}

/* The arguments that all calls of a signature pass. */
static const char *least_call_of(struct arena *arena, const struct call_form *form) {
    struct type *call = type_wrapping(arena, TYPE_CALLABLE, form->callable->inner);
    bool has_gap = false;
    VEC_EACH (const struct type_field, field, form->callable->fields) {
        bool is_passed = !field->has_default && !signature_is_variadic(field);
        has_gap |= !is_passed;
        if (is_passed)
            VEC_PUSH(arena, call->fields,
                     (struct type_field){field->name, field->type,
                                         has_gap ? PARAMETER_KEYWORD_ONLY : field->kind});
    }
    return type_text(arena, call);
}

static void add_cover(struct comparison *comparison, const struct cover *cover,
                      struct types overloads) {
    const struct call_fit *fit = &cover->nearest;
    enum verdict breaks = verdict_not(cover->takes_calls);
    if (add_shifts(comparison, cover) < breaks) {
        const struct call_fit *part = fit;
        VEC_EACH (const struct call_fit, other, cover->parts)
            if (part == fit && other->takes_calls == cover->takes_calls)
                part = other;
        comparison_add(comparison, &fit->pair,
                       (struct change){breaks == VERDICT_YES ? "no overload takes"
                                                             : "perhaps no overload takes",
                                       least_call_of(comparison->arena, part->older), NULL, breaks,
                                       TOUCHES_UNFIT, .overloads = overloads});
    }
    call_compare_rest(comparison, fit);
    /* The parts no longer tell which result goes with which value of a type variable. */
    struct call_fit whole = *fit;
    whole.pair.is_guessed |= cover->parts.count && fit->older->variables.count;
    if (!fit->pair.is_constructor)
        call_compare_result(comparison, &whole, result_of(comparison, cover));
}

/* f(x: AnyStr) is short for an overload for each of the variable's constraints. */
static struct call_forms spell_out(struct arena *arena, struct call_forms forms) {
    struct call_forms spelled = {0};
    VEC_EACH (const struct call_form, form, forms) {
        const struct type_parameter *variable =
            form->variables.count == 1 ? form->variables.items : NULL;
        if (!variable || !variable->constraints.count) {
            VEC_PUSH(arena, spelled, *form);
            continue;
        }
        VEC_EACH (const struct type *, constraint, variable->constraints) {
            struct call_form one = *form;
            struct substitute value = {variable->name, *constraint};
            one.callable = type_substitute(arena, form->callable, (struct substitution){&value, 1});
            one.variables.count = 0;
            VEC_PUSH(arena, spelled, one);
        }
    }
    return spelled;
}

/* A decorator that hides what it takes may be there to keep the old calls working. */
static bool is_guessed(const struct comparison *comparison, const struct call_form *older,
                       const struct call_form *newer) {
    if (older->trust != newer->trust || older->trust == TRUST_GUESSED)
        return true;
    return older->trust == TRUST_LIKELY &&
           comparison_has_sources(comparison, older->function, newer->function) &&
           written_decorators(comparison->older.index, older->function).count !=
               written_decorators(comparison->newer.index, newer->function).count;
}

/* Callable[..., R] says nothing of its parameters, so they cannot be compared one by one. */
static bool is_ellipsis(struct call_forms forms) {
    return forms.count == 1 && forms.items->callable->has_ellipsis &&
           forms.items->callable->fields.count == 2;
}

void overloads_compare(struct comparison *comparison, const struct pair *outer,
                       struct call_forms older, struct call_forms newer) {
    if (!older.count || !newer.count)
        return;
    struct arena *arena = comparison->arena;
    if (is_ellipsis(older) != is_ellipsis(newer)) {
        comparison_add(comparison, outer,
                       (struct change){"signature changed", text_of(arena, older.items),
                                       text_of(arena, newer.items), VERDICT_UNDECIDED,
                                       TOUCHES_CALLS});
        return;
    }
    struct pair pair = *outer;
    pair.is_guessed |= is_guessed(comparison, older.items, newer.items);
    older = call_prepare(comparison->older.index, pair.older, older);
    newer = call_prepare(comparison->newer.index, pair.older, newer);
    if (newer.count > older.count)
        older = spell_out(arena, older);
    struct types overloads = {0};
    VEC_EACH (const struct call_form, form, newer)
        VEC_PUSH(arena, overloads, form->callable);
    struct overload_set set = cover_prepare(comparison, &pair, newer);
    struct cover *covers = ARENA_ARRAY(arena, struct cover, older.count);
    bool *is_successor = ARENA_ARRAY(arena, bool, newer.count); /* it takes an old one's calls */
    bool *is_compared = ARENA_ARRAY(arena, bool, newer.count);
    for (size_t i = 0; i < older.count; i++) {
        covers[i] = cover_find(&set, &older.items[i], i);
        if (covers[i].takes_calls != VERDICT_NO)
            is_successor[covers[i].nearest.newer - newer.items] = true;
    }
    for (size_t i = 0; i < older.count; i++) {
        size_t number = (size_t)(covers[i].nearest.newer - newer.items);
        /* What is left of it is another's successor, so its differences would say little. */
        if (covers[i].takes_calls == VERDICT_NO && is_successor[number] &&
            newer.count < older.count) {
            comparison_add(comparison, &pair,
                           (struct change){"overload removed", text_of(arena, &older.items[i]),
                                           NULL, VERDICT_YES, TOUCHES_UNFIT, .overloads = overloads,
                                           .kind = CHANGE_REMOVED});
            continue;
        }
        is_compared[number] = true;
        add_cover(comparison, &covers[i], overloads);
    }
    for (size_t i = 0; i < newer.count; i++)
        if (!is_compared[i])
            comparison_add(comparison, &pair,
                           (struct change){"overload added", NULL, text_of(arena, &newer.items[i]),
                                           .binds_subclasses = true, .kind = CHANGE_ADDED});
}
