#include "api/diff_function.h"

#include "meaning/stub.h"

/* The parameters that a caller passes: all but self or cls. */
struct passed {
    const struct signature *signature;
    const struct parameter *items;
    size_t count;
};

/* Two signatures, while their parameters are matched up. */
struct matching {
    struct comparison *comparison;
    struct pair pair;
    struct arena *arena;
    struct passed older, newer;
    const struct parameter **partners; /* for each old parameter */
    bool *is_taken;                    /* for each new one */
};

static struct passed passed_of(const struct signature *signature) {
    struct passed passed = {signature, signature->parameters.items, signature->parameters.count};
    if (passed.count && passed.items[0].is_self) {
        passed.items++;
        passed.count--;
    }
    return passed;
}

static bool is_positional(const struct parameter *parameter) {
    return parameter->kind <= PARAMETER_POSITIONAL;
}

static bool is_variadic(const struct parameter *parameter) {
    return parameter->kind == PARAMETER_VAR_POSITIONAL || parameter->kind == PARAMETER_VAR_KEYWORD;
}

static const char *label_of(const struct matching *matching, struct passed side,
                            const struct parameter *parameter) {
    return parameter_label(matching->arena, side.signature,
                           (size_t)(parameter - side.signature->parameters.items));
}

/* The names of *args and **kwargs mean nothing to a caller. */
static bool is_same(const struct parameter *older, const struct parameter *newer) {
    if (is_variadic(older) || is_variadic(newer))
        return older->kind == newer->kind;
    return older->name && cstr_equal(older->name, newer->name);
}

/* mypy keeps no name for a positional-only parameter, and some releases none in a special
 * method. */
static bool may_be_same(const struct parameter *older, const struct parameter *newer) {
    return (is_positional(older) && is_positional(newer)) ||
           (!is_variadic(older) && !is_variadic(newer) && !(older->name && newer->name));
}

static void pair_up(struct matching *matching, size_t older, size_t newer) {
    matching->partners[older] = &matching->newer.items[newer];
    matching->is_taken[newer] = true;
}

/* By name, and then, of those left over, by position. */
static void match_parameters(struct matching *matching) {
    struct passed older = matching->older;
    struct passed newer = matching->newer;
    matching->partners = ARENA_ARRAY(matching->arena, const struct parameter *, older.count);
    matching->is_taken = ARENA_ARRAY(matching->arena, bool, newer.count);
    for (size_t i = 0; i < older.count; i++)
        for (size_t step = 0; step < newer.count && !matching->partners[i]; step++)
            if (is_same(&older.items[i], &newer.items[(i + step) % newer.count]))
                pair_up(matching, i, (i + step) % newer.count);
    for (size_t i = 0; i < older.count && i < newer.count; i++)
        if (!matching->partners[i] && !matching->is_taken[i] &&
            may_be_same(&older.items[i], &newer.items[i]))
            pair_up(matching, i, i);
}

static void note(const struct matching *matching, const char *label, const char *detail,
                 const char *older, const char *newer, bool is_breaking) {
    change_add(matching->comparison,
               (struct change){matching->pair.path, CHANGE_CHANGED, label, detail, older, newer,
                               is_breaking ? VERDICT_YES : VERDICT_NO});
}

static void compare_parameter(const struct matching *matching, size_t position) {
    static const char *const kinds[] = {[PARAMETER_POSITIONAL_ONLY] = "positional-only",
                                        [PARAMETER_POSITIONAL] = "positional or keyword",
                                        [PARAMETER_KEYWORD_ONLY] = "keyword-only"};
    const struct parameter *older = &matching->older.items[position];
    const struct parameter *newer = matching->partners[position];
    size_t new_position = (size_t)(newer - matching->newer.items);
    const char *label = label_of(matching, matching->older, older);
    if (!is_variadic(older) && older->name && newer->name && !cstr_equal(older->name, newer->name))
        note(matching, label, "renamed", older->name, newer->name, true);
    if (older->kind != newer->kind)
        note(matching, label, arena_format(matching->arena, "made %s", kinds[newer->kind]), NULL,
             NULL, newer->kind != PARAMETER_POSITIONAL);
    if (is_positional(older) && is_positional(newer) && position != new_position)
        note(matching, label, "moved", arena_format(matching->arena, "position %zu", position + 1),
             arena_format(matching->arena, "position %zu", new_position + 1), true);
    if (older->has_default != newer->has_default)
        note(matching, label, newer->has_default ? "made optional" : "made required", NULL, NULL,
             !newer->has_default);
    change_add_type(matching->comparison, &matching->pair, FLOWS_IN, "type", label,
                    older->type.text, newer->type.text);
}

static void add_new_parameter(const struct matching *matching, size_t position) {
    const struct parameter *newer = &matching->newer.items[position];
    bool is_required = !newer->has_default && !is_variadic(newer);
    bool takes_from_star = false; /* It then gets what callers meant for *args. */
    for (size_t i = 0; i < matching->older.count && is_positional(newer); i++)
        takes_from_star |= matching->older.items[i].kind == PARAMETER_VAR_POSITIONAL;
    change_add(matching->comparison, (struct change){matching->pair.path, CHANGE_ADDED,
                                                     label_of(matching, matching->newer, newer),
                                                     is_required ? "added, and required" : "added",
                                                     NULL, newer->type.text,
                                                     is_required       ? VERDICT_YES
                                                     : takes_from_star ? VERDICT_UNDECIDED
                                                                       : VERDICT_NO});
}

static void compare_signatures(struct comparison *comparison, const struct pair *pair,
                               const struct signature *older, const struct signature *newer) {
    struct matching matching = {
        comparison,
        change_enter_generic(comparison, pair, older->type_parameters, newer->type_parameters),
        &comparison->newer.index->arena, passed_of(older), passed_of(newer)};
    match_parameters(&matching);
    for (size_t i = 0; i < matching.older.count; i++) {
        const struct parameter *parameter = &matching.older.items[i];
        if (matching.partners[i])
            compare_parameter(&matching, i);
        else
            change_add(comparison,
                       (struct change){pair->path, CHANGE_REMOVED,
                                       label_of(&matching, matching.older, parameter), "removed",
                                       parameter->type.text, NULL, VERDICT_YES});
    }
    for (size_t i = 0; i < matching.newer.count; i++)
        if (!matching.is_taken[i])
            add_new_parameter(&matching, i);
    const char *old_result = signature_result(comparison->older.index, pair->older, older);
    const char *new_result = signature_result(comparison->newer.index, pair->newer, newer);
    /* Of two async functions, one may be a generator, which callers do not await. */
    if (pair->older->flags & pair->newer->flags & BINDING_ASYNC && old_result && new_result &&
        (old_result == older->returns.text) != (new_result == newer->returns.text)) {
        old_result = older->returns.text;
        new_result = newer->returns.text;
    }
    change_add_type(comparison, &matching.pair, FLOWS_OUT, "return type", NULL, old_result,
                    new_result);
}

/* How much a new signature differs from an old one. */
enum fit { FIT_SAME, FIT_SAFE, FIT_UNDECIDED, FIT_BREAKING };

static enum fit try_fit(struct comparison *comparison, const struct pair *pair,
                        const struct signature *older, const struct signature *newer) {
    static const enum fit fits[] = {
        [VERDICT_NO] = FIT_SAFE, [VERDICT_UNDECIDED] = FIT_UNDECIDED, [VERDICT_YES] = FIT_BREAKING};
    size_t start = comparison->changes.count;
    compare_signatures(comparison, pair, older, newer);
    enum fit fit = FIT_SAME;
    for (; comparison->changes.count > start; comparison->changes.count--) {
        enum fit worst = fits[comparison->changes.items[comparison->changes.count - 1].breaks];
        fit = worst > fit ? worst : fit;
    }
    return fit;
}

/* The overloads of both sides, while they are matched up. */
struct overloads {
    const struct declaration *older, *newer;
    const struct signature **partners; /* for each old one */
    bool *is_taken;                    /* for each new one */
};

/* Several old overloads may share a new one that takes over their work. */
static void match_overloads(struct comparison *comparison, const struct pair *pair,
                            const struct overloads *overloads, enum fit tolerated) {
    size_t count = overloads->newer->signatures.count;
    for (size_t i = 0; i < overloads->older->signatures.count; i++) {
        for (size_t step = 0; step < count && !overloads->partners[i]; step++) {
            size_t k = (i + step) % count;
            const struct signature *newer = &overloads->newer->signatures.items[k];
            if ((tolerated <= FIT_SAFE || !overloads->is_taken[k]) &&
                try_fit(comparison, pair, &overloads->older->signatures.items[i], newer) <=
                    tolerated) {
                overloads->partners[i] = newer;
                overloads->is_taken[k] = true;
            }
        }
    }
}

static bool has_lost_none(const struct overloads *overloads) {
    return overloads->newer->signatures.count >= overloads->older->signatures.count;
}

/* When a signature is split up, the added overloads may take the calls that its partner does
 * not. */
static void allow_for_other_overloads(struct comparison *comparison, size_t start) {
    for (size_t i = start; i < comparison->changes.count; i++) {
        struct change *change = &comparison->changes.items[i];
        if (change->breaks == VERDICT_YES && change->kind == CHANGE_CHANGED && change->parameter)
            change->breaks = VERDICT_UNDECIDED;
    }
}

static void compare_overloads(struct comparison *comparison, const struct pair *pair) {
    struct arena *arena = &comparison->newer.index->arena;
    struct overloads overloads = {symbol_declaration(comparison->older.index, pair->older),
                                  symbol_declaration(comparison->newer.index, pair->newer)};
    size_t old_count = overloads.older->signatures.count;
    size_t new_count = overloads.newer->signatures.count;
    overloads.partners = ARENA_ARRAY(arena, const struct signature *, old_count);
    overloads.is_taken = ARENA_ARRAY(arena, bool, new_count);
    enum fit loosest = has_lost_none(&overloads) ? FIT_BREAKING : FIT_UNDECIDED;
    for (enum fit tolerated = FIT_SAME; tolerated <= loosest; tolerated++)
        match_overloads(comparison, pair, &overloads, tolerated);

    for (size_t i = 0; i < old_count; i++) {
        const struct signature *older = &overloads.older->signatures.items[i];
        size_t start = comparison->changes.count;
        if (overloads.partners[i])
            compare_signatures(comparison, pair, older, overloads.partners[i]);
        else
            change_add(
                comparison,
                (struct change){pair->path, CHANGE_REMOVED, NULL, "overload removed",
                                stub_signature(comparison->older.index, pair->older, older, NULL),
                                NULL, VERDICT_YES});
        if (new_count > old_count)
            allow_for_other_overloads(comparison, start);
    }
    for (size_t i = 0; i < new_count; i++)
        if (!overloads.is_taken[i])
            change_add(comparison,
                       (struct change){pair->path, CHANGE_ADDED, NULL, "overload added", NULL,
                                       stub_signature(comparison->newer.index, pair->newer,
                                                      &overloads.newer->signatures.items[i], NULL),
                                       VERDICT_NO});
}

static const char *binding_of(const struct symbol *method) {
    if (method->flags & BINDING_CLASS_METHOD)
        return "class method";
    return method->flags & BINDING_STATIC ? "static method" : "method";
}

void diff_function(struct comparison *comparison, const struct pair *pair) {
    unsigned flipped = pair->older->flags ^ pair->newer->flags;
    bool is_async = pair->newer->flags & BINDING_ASYNC;
    if (flipped & BINDING_ASYNC)
        change_add(comparison, (struct change){pair->path, CHANGE_CHANGED, NULL,
                                               is_async ? "made async" : "no longer async",
                                               is_async ? "def" : "async def",
                                               is_async ? "async def" : "def", VERDICT_YES});
    /* Only calls on the class itself can tell these apart. Releases of mypy differ on __new__. */
    bool needs_instance = !(pair->newer->flags & (BINDING_CLASS_METHOD | BINDING_STATIC));
    if (flipped & (BINDING_CLASS_METHOD | BINDING_STATIC) &&
        !cstr_equal(pair->newer->name, "__new__"))
        change_add(comparison, (struct change){pair->path, CHANGE_CHANGED, NULL, "kind changed",
                                               binding_of(pair->older), binding_of(pair->newer),
                                               needs_instance ? VERDICT_YES : VERDICT_NO});
    compare_overloads(comparison, pair);
}
