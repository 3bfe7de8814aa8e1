#include "query/api/compare/call.h"

#include "python/names.h"
#include "query/api/compare/variables.h"
#include "semantic/symbols/written.h"
#include "semantic/types/text.h"
#include "semantic/typing/defaults.h"

static bool is_called_by_operator(const char *name) {
    static const char *const with_keywords[] = {"__init__", "__new__", "__call__",
                                                "__init_subclass__", "__replace__"};
    for (size_t i = 0; i < COUNT_OF(with_keywords); i++)
        if (cstr_equal(name, with_keywords[i]))
            return false;
    return name_is_special(str_from(name));
}

static const struct type *without_names(struct arena *arena, const struct type *callable) {
    struct type *result = type_wrapping(arena, TYPE_CALLABLE, callable->inner);
    result->has_ellipsis = callable->has_ellipsis;
    VEC_EACH (const struct type_field, field, callable->fields)
        VEC_PUSH(arena, result->fields,
                 signature_is_positional(field)
                     ? (struct type_field){.type = field->type, .has_default = field->has_default}
                     : *field);
    return result;
}

struct call_forms call_prepare(struct index *index, const struct symbol *definition,
                               struct call_forms forms) {
    struct call_forms prepared = {0};
    VEC_EACH (const struct call_form, original, forms) {
        struct call_form form = *original;
        form.callable = signature_spread(index, form.callable);
        if (is_called_by_operator(definition->name))
            form.callable = without_names(&index->arena, form.callable);
        VEC_PUSH(&index->arena, prepared, form);
    }
    return prepared;
}

/* The parameter of the def that a field of its signature stands for, or NULL. For a key of
 * unpacked keywords, that is **kwargs. */
static const struct parameter *declared(struct index *index, const struct call_form *form,
                                        size_t position) {
    if (!form->function)
        return NULL;
    const struct signature *signature =
        &symbol_declaration(index, form->function)->signatures.items[form->overload];
    size_t count = signature->parameters.count;
    position += form->bound;
    return count ? &signature->parameters.items[position < count ? position : count - 1] : NULL;
}

static size_t position_of(const struct call_form *form, const struct type_field *field) {
    return (size_t)(field - form->callable->fields.items);
}

static bool has_unpacked_keywords(struct index *index, const struct call_form *form) {
    const struct parameter *last = declared(index, form, form->callable->fields.count);
    return last && index_type(index, last->type.text)->kind == TYPE_KEYWORDS;
}

/* Nobody is meant to pass _cache={} at all, nor _key by its name. */
static bool is_private_affair(const struct shift *shift) {
    return shift->older && name_is_private(shift->older->name) &&
           (shift->older->has_default || shift->kind == SHIFT_RENAMED ||
            shift->kind == SHIFT_POSITIONAL_ONLY);
}

static enum verdict judge_shift(struct comparison *comparison, const struct call_fit *fit,
                                const struct shift *shift) {
    const struct type_field *older = shift->older;
    enum verdict breaks = shift_breaks_calls(shift->kind) ? VERDICT_YES : VERDICT_NO;
    if (shift->kind == SHIFT_NONE)
        breaks = types_judge(comparison, &fit->pair,
                             (struct type_pair){older->type, shift->newer->type, FLOWS_IN})
                     .breaks;
    else if (shift->kind == SHIFT_ABSORBED || shift->kind == SHIFT_BEFORE_STAR)
        breaks = VERDICT_UNDECIDED;
    /* "..." promised nothing, and keys only say what **kwargs was always for. */
    bool is_doubtful = is_private_affair(shift) ||
                       (fit->older->callable->has_ellipsis && shift->kind != SHIFT_NONE) ||
                       (older && older->kind == PARAMETER_VAR_KEYWORD &&
                        has_unpacked_keywords(comparison->newer.index, fit->newer));
    return is_doubtful ? verdict_least(breaks, VERDICT_UNDECIDED) : breaks;
}

struct call_fit call_fit(struct comparison *comparison, const struct pair *pair,
                         const struct call_form *older, const struct call_form *newer) {
    struct call_fit fit = {*pair, older, newer,
                           signature_shifts(comparison->arena, older->callable, newer->callable)};
    variables_match(comparison, &fit);
    fit.breaks = ARENA_ARRAY(comparison->arena, enum verdict, fit.shifts.count);
    fit.takes_calls = VERDICT_YES;
    for (size_t i = 0; i < fit.shifts.count; i++) {
        fit.breaks[i] = judge_shift(comparison, &fit, &fit.shifts.items[i]);
        fit.takes_calls = verdict_least(fit.takes_calls, verdict_not(fit.breaks[i]));
    }
    return fit;
}

/* mypy keeps no name for a positional-only parameter. */
static const char *label_of(struct index *index, const struct call_form *form,
                            const struct type_field *field) {
    if (field->name.data)
        return arena_cstr(&index->arena, field->name);
    size_t position = position_of(form, field);
    const struct parameter *parameter = declared(index, form, position);
    const char *name = parameter ? parameter->name : NULL;
    position += form->bound;
    if (!name && form->function)
        name = written_parameter(index, form->function, form->overload, position).name;
    if (signature_is_variadic(field) && !name)
        return field->kind == PARAMETER_VAR_POSITIONAL ? "args" : "kwargs";
    return name ? name : arena_format(&index->arena, "_%zu", position);
}

/* NULL if it has no annotation. */
static const char *type_of(struct index *index, const struct call_form *form,
                           const struct type_field *field) {
    const struct parameter *parameter = declared(index, form, position_of(form, field));
    return field->type->kind == TYPE_ANY && parameter && !parameter->type.text
               ? NULL
               : type_text(&index->arena, field->type);
}

static struct changed_parameter old_parameter(const struct comparison *comparison,
                                              const struct call_fit *fit,
                                              const struct type_field *field) {
    return (struct changed_parameter){label_of(comparison->older.index, fit->older, field),
                                      fit->older->callable, position_of(fit->older, field)};
}

/* Old calls can pass a new parameter only by way of *args or **kwargs. */
static struct changed_parameter new_parameter(const struct comparison *comparison,
                                              const struct call_fit *fit,
                                              const struct shift *shift) {
    struct changed_parameter parameter = {NULL, fit->newer->callable,
                                          position_of(fit->newer, shift->newer)};
    if (shift->older) {
        parameter = old_parameter(comparison, fit, shift->older);
    } else if (!signature_field(fit->older->callable, PARAMETER_VAR_POSITIONAL)) {
        struct type *by_keyword = type_new(comparison->arena, TYPE_CALLABLE);
        VEC_PUSH(comparison->arena, by_keyword->fields, *shift->newer);
        by_keyword->fields.items[0].kind = PARAMETER_KEYWORD_ONLY;
        parameter = (struct changed_parameter){NULL, by_keyword};
    }
    parameter.label = label_of(comparison->newer.index, fit->newer, shift->newer);
    return parameter;
}

static void add_particulars(struct comparison *comparison, const struct call_fit *fit,
                            const struct shift *shift, struct change *change) {
    struct arena *arena = comparison->arena;
    if (change->kind == CHANGE_REMOVED || shift->kind == SHIFT_NONE)
        change->older = type_of(comparison->older.index, fit->older, shift->older);
    if (change->kind == CHANGE_ADDED || shift->kind == SHIFT_NONE)
        change->newer = type_of(comparison->newer.index, fit->newer, shift->newer);
    if (shift->kind == SHIFT_INSERTED) {
        change->detail = arena_format(arena, "inserted before %s",
                                      label_of(comparison->older.index, fit->older, shift->older));
    } else if (shift->kind == SHIFT_RENAMED) {
        change->older = change->parameter.label;
        change->newer = label_of(comparison->newer.index, fit->newer, shift->newer);
    } else if (shift->kind == SHIFT_MOVED) {
        change->older = arena_format(arena, "position %zu", change->parameter.position + 1);
        change->newer =
            arena_format(arena, "position %zu", position_of(fit->newer, shift->newer) + 1);
    }
}

bool call_describe_shift(struct comparison *comparison, const struct call_fit *fit, size_t number,
                         struct change *change) {
    static const struct {
        const char *detail;
        enum touch touch;
        enum change_kind kind;
    } shifts[] = {
        [SHIFT_NONE] = {"type", TOUCHES_PASSING},
        [SHIFT_REMOVED] = {"removed", TOUCHES_PASSING, CHANGE_REMOVED},
        [SHIFT_ABSORBED] = {"removed, and left to *args or **kwargs", TOUCHES_PASSING,
                            CHANGE_REMOVED},
        [SHIFT_ADDED] = {"added", TOUCHES_NOTHING, CHANGE_ADDED},
        [SHIFT_ADDED_REQUIRED] = {"added, and required", TOUCHES_OMITTING, CHANGE_ADDED},
        [SHIFT_INSERTED] = {"inserted", TOUCHES_BY_POSITION, CHANGE_ADDED},
        [SHIFT_BEFORE_STAR] = {"added before *args", TOUCHES_BY_POSITION, CHANGE_ADDED},
        [SHIFT_RENAMED] = {"renamed", TOUCHES_BY_KEYWORD},
        [SHIFT_MOVED] = {"moved", TOUCHES_BY_POSITION},
        [SHIFT_KEYWORD_ONLY] = {"made keyword-only", TOUCHES_BY_POSITION},
        [SHIFT_POSITIONAL_ONLY] = {"made positional-only", TOUCHES_BY_KEYWORD},
        [SHIFT_EITHER_WAY] = {"made positional or keyword", TOUCHES_NOTHING},
        [SHIFT_REQUIRED] = {"made required", TOUCHES_OMITTING},
        [SHIFT_OPTIONAL] = {"made optional", TOUCHES_NOTHING},
    };
    const struct shift *shift = &fit->shifts.items[number];
    *change = (struct change){shifts[shift->kind].detail, .touch = shifts[shift->kind].touch,
                              .binds_subclasses = true, .kind = shifts[shift->kind].kind};
    if (shift->kind == SHIFT_NONE &&
        !types_describe(comparison, &fit->pair,
                        (struct type_pair){shift->older->type, shift->newer->type, FLOWS_IN},
                        change))
        return false;
    change->breaks = fit->breaks[number];
    change->parameter = change->kind == CHANGE_ADDED ? new_parameter(comparison, fit, shift)
                                                     : old_parameter(comparison, fit, shift->older);
    if (shift->kind == SHIFT_NONE)
        change->parameter.taken = types_new_normal_form(comparison, &fit->pair, shift->newer->type);
    add_particulars(comparison, fit, shift, change);
    return true;
}

static void compare_default(struct comparison *comparison, const struct call_fit *fit,
                            const struct shift *shift) {
    struct written_value older = defaults_of_parameter(comparison->older.index, fit->older,
                                                       position_of(fit->older, shift->older));
    struct written_value newer = defaults_of_parameter(comparison->newer.index, fit->newer,
                                                       position_of(fit->newer, shift->newer));
    if (value_may_differ(&older, &newer))
        comparison_add(comparison, &fit->pair,
                       (struct change){older.digest == newer.digest ? "default too large to compare"
                                                                    : "default changed",
                                       older.shown, newer.shown, VERDICT_UNDECIDED,
                                       TOUCHES_OMITTING,
                                       .parameter = old_parameter(comparison, fit, shift->older)});
}

void call_compare_receivers(struct comparison *comparison, const struct pair *pair,
                            struct type_pair types, enum touch touch) {
    if (!pair->class || !types.newer)
        return;
    if (!types.older) {
        struct index *index = comparison->older.index;
        types.older = class_instance(index, &index->arena, pair->class->older);
        if (types.newer->kind == TYPE_CLASS)
            types.older = type_wrapping(&index->arena, TYPE_CLASS, types.older);
    }
    struct change change = {"type of self", .touch = touch};
    if (types_describe(comparison, pair, types, &change) && change.breaks != VERDICT_NO)
        comparison_add(comparison, pair, change);
}

void call_compare_rest(struct comparison *comparison, const struct call_fit *fit) {
    if (fit->older->function && fit->newer->function &&
        comparison_has_sources(comparison, fit->older->function, fit->newer->function))
        VEC_EACH (const struct shift, shift, fit->shifts)
            if (shift->kind == SHIFT_NONE && shift->older->has_default && shift->newer->has_default)
                compare_default(comparison, fit, shift);
    call_compare_receivers(comparison, &fit->pair,
                           (struct type_pair){fit->older->receiver, fit->newer->receiver, FLOWS_IN},
                           TOUCHES_CALLS);
    variables_compare_bounds(comparison, fit);
}

/* What awaiting a coroutine gives, and NULL for any other type. */
static const struct type *awaited(struct index *index, const struct type *type) {
    type = type_unalias(index, &index->arena, type);
    return type_is_named(type, STR("typing.Coroutine")) ||
                   type_is_named(type, STR("types.CoroutineType"))
               ? normal_form_argument(type, 2)
               : NULL;
}

static bool is_async(const struct call_form *form) {
    return form->function && form->function->flags & BINDING_ASYNC;
}

static bool may_be_awaited(struct comparison *comparison, const struct type *normal_form) {
    const struct type *awaitable =
        type_named(comparison->arena, STR("typing.Awaitable"), (struct types){0});
    return subtype_judge(&comparison->newer.type_context, normal_form, awaitable) == VERDICT_YES;
}

static bool has_no_annotation(struct index *index, const struct call_form *form) {
    return form->function && !symbol_declaration(index, form->function)
                                  ->signatures.items[form->overload]
                                  .returns.text;
}

void call_compare_result(struct comparison *comparison, const struct call_fit *fit,
                         const struct type *result) {
    const struct pair *pair = &fit->pair;
    struct type_pair types = {fit->older->callable->inner, result, FLOWS_OUT};
    const struct type *before = awaited(comparison->older.index, types.older);
    const struct type *after = awaited(comparison->newer.index, types.newer);
    bool is_made_async =
        after && !is_async(fit->older) && is_async(fit->newer) &&
        !may_be_awaited(comparison, types_old_normal_form(comparison, pair, types.older));
    bool is_made_sync =
        before && is_async(fit->older) && !is_async(fit->newer) &&
        !may_be_awaited(comparison, types_new_normal_form(comparison, pair, types.newer));
    if (is_made_async || is_made_sync)
        comparison_add(comparison, pair,
                       (struct change){is_made_async ? "made async" : "no longer async",
                                       is_made_async ? "def" : "async def",
                                       is_made_async ? "async def" : "def", VERDICT_YES,
                                       TOUCHES_CALLS, .binds_subclasses = true});
    if (is_made_async || is_made_sync || (before && after)) {
        types.older = before ? before : types.older;
        types.newer = after ? after : types.newer;
    }
    struct change change = {"return type", .touch = TOUCHES_CALLS, .binds_subclasses = true};
    if (!types_describe(comparison, pair, types, &change))
        return;
    if (types.older->kind == TYPE_ANY && has_no_annotation(comparison->older.index, fit->older))
        change.older = NULL;
    if (types.newer->kind == TYPE_ANY && has_no_annotation(comparison->newer.index, fit->newer))
        change.newer = NULL;
    /* Nobody uses a None, and nobody is handed anything by a function that always raises. */
    if (types.older->kind == TYPE_NONE || types.older->kind == TYPE_NEVER)
        change.breaks = verdict_least(change.breaks, VERDICT_UNDECIDED);
    comparison_add(comparison, pair, change);
}
