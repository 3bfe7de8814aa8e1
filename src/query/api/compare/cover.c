#include "query/api/compare/cover.h"

enum {
    MOST_TRIES = 32,  /* overloads, for one signature */
    MOST_SPLITS = 32, /* of one signature */
    MOST_TELLING = 8, /* parameters that are tried as the telling one */
};

/* The parameter of `callable` that gets what `telling` gets, or NULL. */
static const struct type_field *counterpart(const struct type *callable,
                                            const struct type_field *telling, size_t position) {
    struct type_fields fields = callable->fields;
    if (signature_is_positional(telling))
        return position < fields.count && signature_is_positional(&fields.items[position])
                   ? &fields.items[position]
                   : NULL;
    VEC_EACH (const struct type_field, field, fields)
        if (!signature_is_variadic(field) && str_equal(field->name, telling->name))
            return field;
    return NULL;
}

static const struct type *telling_type(const struct overload_set *set, size_t number,
                                       const struct type_field *telling, size_t position) {
    const struct type_field *field =
        counterpart(set->forms.items[number].callable, telling, position);
    return types_new_normal_form(set->comparison, set->pair, field ? field->type : &type_any);
}

static void choose_telling(struct overload_set *set) {
    struct type_fields fields = set->forms.items->callable->fields;
    size_t most = 0;
    for (size_t position = 0; position < fields.count && position < MOST_TELLING; position++) {
        struct map distinct = {0};
        for (size_t i = 0; i < set->forms.count; i++)
            normal_form_remember(&distinct, set->comparison->arena,
                                 telling_type(set, i, &fields.items[position], position), NULL,
                                 set);
        if (distinct.count > most) {
            most = distinct.count;
            set->telling = &fields.items[position];
            set->telling_position = position;
        }
    }
}

static const struct type *parameters_of(struct arena *arena, const struct call_form *form) {
    struct type *parameters = type_new(arena, TYPE_CALLABLE);
    parameters->inner = form->receiver ? form->receiver : &type_any;
    parameters->fields = form->callable->fields;
    return parameters;
}

struct overload_set cover_prepare(struct comparison *comparison, const struct pair *pair,
                                  struct call_forms newer) {
    struct overload_set set = {comparison, pair, newer};
    if (newer.count <= MOST_TRIES)
        return set;
    choose_telling(&set);
    for (size_t i = newer.count; i-- > 0;)
        normal_form_remember(
            &set.by_parameters, comparison->arena,
            types_new_normal_form(comparison, pair,
                                  parameters_of(comparison->arena, &newer.items[i])),
            NULL, &newer.items[i]);
    for (size_t i = 0; i < newer.count && set.telling; i++)
        union_index_add(comparison->newer.index, &set.union_index,
                        telling_type(&set, i, set.telling, set.telling_position), i);
    return set;
}

struct candidates {
    struct numbers numbers;
    bool is_complete; /* no other overload can take all the calls */
};

static struct candidates candidates_for(const struct overload_set *set,
                                        const struct call_form *older, size_t hint) {
    struct comparison *comparison = set->comparison;
    struct arena *arena = comparison->arena;
    struct candidates candidates = {.is_complete = set->forms.count <= MOST_TRIES};
    if (candidates.is_complete) {
        for (size_t i = 0; i < set->forms.count; i++)
            VEC_PUSH(arena, candidates.numbers, (hint + i) % set->forms.count);
        return candidates;
    }
    const struct call_form *same = normal_form_recall(
        &set->by_parameters,
        types_old_normal_form(comparison, set->pair, parameters_of(arena, older)), NULL);
    const struct type_field *field =
        set->telling ? counterpart(older->callable, set->telling, set->telling_position) : NULL;
    if (same) {
        VEC_PUSH(arena, candidates.numbers, (size_t)(same - set->forms.items));
    } else if (field) {
        const struct type *type = types_old_normal_form(comparison, set->pair, field->type);
        candidates.numbers =
            union_index_candidates(comparison->newer.index, &set->union_index,
                                   normal_form_members(&type).items[0], MOST_TRIES);
        candidates.is_complete = candidates.numbers.count < MOST_TRIES;
    }
    VEC_PUSH(arena, candidates.numbers, hint % set->forms.count);
    return candidates;
}

/* Whether other overloads could take just the calls that a shift is in the way of. */
static bool can_split(const struct overload_set *set, const struct call_fit *fit,
                      const struct shift *shift) {
    const struct type_field *older = shift->older;
    if (!older || signature_is_variadic(older))
        return false;
    if (older->has_default)
        return true;
    if (shift->kind != SHIFT_NONE)
        return older->kind == PARAMETER_POSITIONAL && shift->kind != SHIFT_REMOVED;
    struct comparison *comparison = set->comparison;
    return subtype_cases(&comparison->newer.type_context,
                         types_old_normal_form(comparison, &fit->pair, older->type))
               .count > 1;
}

/* How far a fit is from being no change at all, by these counts in turn. */
struct distance {
    size_t counts[6];
};

static struct distance distance_of(const struct overload_set *set, const struct call_fit *fit) {
    enum { HOPELESS, BREAKS, DOUBTS, RESULT_BREAKS, SHIFTS, OTHERS };
    struct comparison *comparison = set->comparison;
    struct distance distance = {0};
    for (size_t i = 0; i < fit->shifts.count; i++) {
        const struct shift *shift = &fit->shifts.items[i];
        distance.counts[HOPELESS] += fit->breaks[i] == VERDICT_YES && !can_split(set, fit, shift);
        distance.counts[BREAKS] += fit->breaks[i] == VERDICT_YES;
        distance.counts[DOUBTS] += fit->breaks[i] == VERDICT_UNDECIDED;
        distance.counts[SHIFTS] +=
            shift->kind != SHIFT_NONE ||
            types_judge(comparison, &fit->pair,
                        (struct type_pair){shift->older->type, shift->newer->type, FLOWS_IN})
                .how;
    }
    struct type_verdict result = types_judge(
        comparison, &fit->pair,
        (struct type_pair){fit->older->callable->inner, fit->newer->callable->inner, FLOWS_OUT});
    distance.counts[RESULT_BREAKS] = result.breaks;
    const struct type *receivers[] = {fit->older->receiver, fit->newer->receiver};
    bool is_same_self =
        receivers[0] && receivers[1]
            ? !types_judge(comparison, &fit->pair, (struct type_pair){receivers[0], receivers[1]})
                   .how
            : receivers[0] == receivers[1];
    distance.counts[DOUBTS] += !is_same_self && receivers[1];
    distance.counts[OTHERS] = (size_t)(result.how != NULL) + !is_same_self;
    return distance;
}

static bool is_nearer(struct distance a, struct distance b) {
    for (size_t i = 0; i < COUNT_OF(a.counts); i++)
        if (a.counts[i] != b.counts[i])
            return a.counts[i] < b.counts[i];
    return false;
}

/* Its `takes_calls` is undecided, too, if an overload that was not tried might take them. */
static struct call_fit nearest_fit(const struct overload_set *set, const struct call_form *older,
                                   size_t hint) {
    struct candidates candidates = candidates_for(set, older, hint);
    struct call_fit nearest = {0};
    struct distance least = {{SIZE_MAX}};
    for (size_t i = 0; i < candidates.numbers.count && is_nearer((struct distance){0}, least);
         i++) {
        struct call_fit fit = call_fit(set->comparison, set->pair, older,
                                       &set->forms.items[candidates.numbers.items[i]]);
        struct distance distance = distance_of(set, &fit);
        if (is_nearer(distance, least)) {
            nearest = fit;
            least = distance;
        }
    }
    if (!candidates.is_complete)
        nearest.takes_calls = verdict_most(nearest.takes_calls, VERDICT_UNDECIDED);
    return nearest;
}

/* What some of a signature's calls do with one parameter. */
enum usage { USAGE_OMITS, USAGE_PASSES, USAGE_BY_POSITION, USAGE_BY_KEYWORD };

/* The signature that allows only those calls. */
static struct call_form *narrowed_form(struct arena *arena, const struct call_form *form,
                                       struct type_field target, size_t position,
                                       enum usage usage) {
    struct type *callable = type_wrapping(arena, TYPE_CALLABLE, form->callable->inner);
    bool ends_positional =
        signature_is_positional(&target) && (usage == USAGE_OMITS || usage == USAGE_BY_KEYWORD);
    for (size_t i = 0; i < form->callable->fields.count; i++) {
        struct type_field field = i == position ? target : form->callable->fields.items[i];
        bool is_cut_off = ends_positional && i >= position && field.kind < PARAMETER_KEYWORD_ONLY;
        if ((i == position && usage == USAGE_OMITS) ||
            (is_cut_off && field.kind != PARAMETER_POSITIONAL))
            continue;
        if (is_cut_off)
            field.kind = PARAMETER_KEYWORD_ONLY;
        if (usage == USAGE_BY_POSITION && i <= position)
            field = (struct type_field){field.name, field.type, PARAMETER_POSITIONAL_ONLY};
        field.has_default &= i != position;
        VEC_PUSH(arena, callable->fields, field);
    }
    struct call_form *narrowed = ARENA_NEW(arena, struct call_form);
    *narrowed = (struct call_form){callable, form->receiver, form->variables};
    return narrowed;
}

struct search {
    const struct overload_set *set;
    size_t hint, splits;
    struct cover cover;
};

static void cover_part(struct search *search, struct call_fit fit);

static void cover_usage(struct search *search, const struct call_form *form,
                        struct type_field target, size_t position, enum usage usage) {
    const struct call_form *part =
        narrowed_form(search->set->comparison->arena, form, target, position, usage);
    cover_part(search, nearest_fit(search->set, part, search->hint));
}

static void split(struct search *search, const struct call_fit *fit, const struct shift *shift) {
    struct comparison *comparison = search->set->comparison;
    struct type_field target = *shift->older;
    size_t position = (size_t)(shift->older - fit->older->callable->fields.items);
    if (target.has_default || shift->kind != SHIFT_NONE) {
        cover_usage(search, fit->older, target, position,
                    target.has_default ? USAGE_OMITS : USAGE_BY_KEYWORD);
        cover_usage(search, fit->older, target, position,
                    target.has_default ? USAGE_PASSES : USAGE_BY_POSITION);
        return;
    }
    /* A union's members are better left as they are written, since users may get to read them. */
    const struct type *written =
        type_unalias(comparison->older.index, comparison->arena, target.type);
    struct types cases =
        written->kind == TYPE_UNION
            ? written->items
            : subtype_cases(&comparison->newer.type_context,
                            types_old_normal_form(comparison, &fit->pair, target.type));
    VEC_EACH (const struct type *, type, cases) {
        target.type = *type;
        cover_usage(search, fit->older, target, position, USAGE_PASSES);
    }
}

static void cover_part(struct search *search, struct call_fit fit) {
    const struct shift *obstacle = NULL;
    bool is_hopeless = false;
    for (size_t i = fit.shifts.count; i-- > 0;) {
        if (fit.breaks[i] != VERDICT_YES)
            continue;
        obstacle = &fit.shifts.items[i];
        is_hopeless |= !can_split(search->set, &fit, obstacle);
    }
    if (obstacle && !is_hopeless) {
        if (search->splits++ < MOST_SPLITS) {
            split(search, &fit, obstacle);
            return;
        }
        fit.takes_calls = VERDICT_UNDECIDED;
    }
    search->cover.takes_calls = verdict_least(search->cover.takes_calls, fit.takes_calls);
    VEC_PUSH(search->set->comparison->arena, search->cover.parts, fit);
}

struct cover cover_find(const struct overload_set *set, const struct call_form *older,
                        size_t hint) {
    if (set->forms.count == 1) {
        struct call_fit only = call_fit(set->comparison, set->pair, older, set->forms.items);
        return (struct cover){only, only.takes_calls};
    }
    struct search search = {set, hint, .cover = {nearest_fit(set, older, hint), VERDICT_YES}};
    cover_part(&search, search.cover.nearest);
    if (!search.splits)
        search.cover.parts.count = 0;
    return search.cover;
}
