/* The calls and the overrides that fitted a signature, and do not fit its successor. */
#include "query/review/reviewer.h"

#include "query/navigate/family.h"
#include "query/navigate/users.h"
#include "semantic/symbols/declaration.h"
#include "semantic/symbols/members.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/written.h"
#include "semantic/types/arguments.h"
#include "semantic/typing/signature.h"

struct comparison {
    struct reviewer *reviewer;
    struct revision *revision;
    const struct symbol *symbol;
    struct type_fields older, newer;
    bool is_sure; /* nothing, such as a decorator, stands between a call and these parameters */
};

/* A function's parameters, or a class's fields. */
static struct type_fields parameters_of(struct arena *arena, const struct syntax *definition) {
    struct type_fields fields = {0};
    if (definition->kind == SYNTAX_FUNCTION) {
        SYNTAX_EACH (parameter, definition->child[FUNCTION_PARAMETERS])
            VEC_PUSH(arena, fields,
                     (struct type_field){parameter->name, NULL, syntax_parameter_kind(parameter),
                                         parameter->child[PARAMETER_DEFAULT]});
        return fields;
    }
    SYNTAX_EACH (statement, definition->child[CLASS_BODY]) {
        const struct syntax *type =
            statement->kind == SYNTAX_ANNOTATED ? statement->child[ANNOTATED_TYPE] : NULL;
        type = syntax_is(type, SYNTAX_SUBSCRIPT) ? type->child[0] : type;
        if (type && !str_equal(type->name, STR("ClassVar")) &&
            !str_equal(type->name, STR("KW_ONLY")))
            VEC_PUSH(arena, fields,
                     (struct type_field){statement->child[ANNOTATED_TARGET]->name, NULL,
                                         PARAMETER_POSITIONAL, statement->child[ANNOTATED_VALUE]});
    }
    return fields;
}

static struct matcher match_call(struct arena *arena, struct type_fields parameters,
                                 const struct syntax *call, bool is_bound) {
    struct matcher matcher = matcher_begin(arena, parameters);
    if (is_bound)
        matcher_take(&matcher, ARGUMENT_PLAIN, (struct str){0});
    SYNTAX_EACH_FROM (argument, call, 1)
        matcher_take(&matcher, argument_form_of(argument), argument->name);
    matcher_end(&matcher);
    return matcher;
}

static const char *reason_for(struct arena *arena, const struct matcher *matcher) {
    const char *name = matcher->culprit.data ? arena_cstr(arena, matcher->culprit) : "an argument";
    switch (matcher->mismatch) {
    case MISMATCH_TOO_MANY:
        return "too many arguments";
    case MISMATCH_UNKNOWN_KEYWORD:
        return arena_format(arena, "there is no parameter %s", name);
    case MISMATCH_GIVEN_TWICE:
        return arena_format(arena, "%s is given twice", name);
    case MISMATCH_MISSING:
        return arena_format(arena, "%s is missing", name);
    default:
        return "what it unpacks may no longer fit";
    }
}

static bool is_bound(const struct symbol *symbol, const struct use *use) {
    if (symbol->kind != KIND_METHOD ||
        (symbol->flags & BINDING_STATIC && !family_is_constructor(symbol)))
        return false;
    if (use->role == USE_CONSTRUCTION || (!use->target && !cstr_equal(use->name, symbol->name)))
        return true;
    if (cstr_equal(symbol->name, "__new__"))
        return false;
    return symbol->flags & BINDING_CLASS_METHOD || use->flags & OCCURRENCE_THROUGH_SUPER ||
           (use->flags & (OCCURRENCE_IS_ATTRIBUTE | OCCURRENCE_IS_EXACT)) ==
               OCCURRENCE_IS_ATTRIBUTE;
}

/* Whether every call that fits the old parameters fits the new. */
static bool only_widens(struct type_fields older, struct type_fields newer) {
    for (size_t i = 0; i < newer.count; i++) {
        const struct type_field *now = &newer.items[i],
                                *was = i < older.count ? &older.items[i] : NULL;
        bool is_optional = now->has_default || signature_is_variadic(now);
        if (was ? was->kind != now->kind || !str_equal(was->name, now->name) ||
                      (was->has_default && !is_optional)
                : !is_optional)
            return false;
    }
    return newer.count >= older.count;
}

static void judge_call(const struct comparison *comparison, const struct use *use, bool is_direct) {
    struct reviewer *reviewer = comparison->reviewer;
    struct arena *arena = &reviewer->index->arena;
    const struct parsed *parsed = parsed_file(&reviewer->files, use->file, reviewer->error);
    if (!parsed)
        return;
    struct syntax_path path = parsed_path(arena, parsed, use);
    const struct syntax *call = syntax_above(path, 1);
    if (!syntax_is(call, SYNTAX_CALL) || call->child[0] != syntax_above(path, 0)) {
        reviewer_add(reviewer, comparison->revision,
                     (struct misfit){use->file->path, use->line, false,
                                     "it is called with arguments that are not written here"});
        return;
    }
    bool bound = is_bound(comparison->symbol, use);
    struct matcher older = match_call(arena, comparison->older, call, bound),
                   newer = match_call(arena, comparison->newer, call, bound);
    if (newer.mismatch ? older.mismatch && !(is_direct && comparison->is_sure)
                       : !newer.spreads && !newer.spreads_names)
        return;
    bool is_certain =
        newer.mismatch && is_direct && comparison->is_sure && !reviewer_is_guarded(parsed, path);
    reviewer_add(
        reviewer, comparison->revision,
        (struct misfit){use->file->path, use->line, is_certain, reason_for(arena, &newer)});
}

static void judge_calls(const struct comparison *comparison) {
    struct index *index = comparison->reviewer->index;
    const struct symbol *symbol = comparison->symbol;
    struct refs_question question = {{&symbol, 1, 1},
                                     .roles = 1U << USE_CALL | 1U << USE_READ | 1U << USE_IMPLIED};
    struct references references = users_find(index, &question);
    struct map overrides = {0};
    struct family family = family_of(index, symbol);
    VEC_EACH (const struct symbol *, override, family.overrides)
        map_add(&overrides, &index->arena, str_from((*override)->fullname));
    VEC_EACH (const struct reference, reference, references) {
        const struct use *use = &reference->use;
        bool is_called =
            use->role != USE_READ || (use->flags & OCCURRENCE_IS_HANDED_ON && use->target);
        if (is_called && use->file && !(use->target && map_get(&overrides, str_from(use->target))))
            judge_call(comparison, use, cstr_equal(use->target, symbol->fullname));
    }
}

/* Tries the shortest call that `base` allows, or the longest, on `override`. */
static struct matcher match_base(struct arena *arena, struct type_fields base,
                                 struct type_fields override, bool is_longest) {
    struct matcher matcher = matcher_begin(arena, override);
    VEC_EACH (const struct type_field, field, base)
        if ((is_longest || !field->has_default) && !signature_is_variadic(field))
            matcher_take(&matcher,
                         field->kind == PARAMETER_KEYWORD_ONLY ? ARGUMENT_NAMED : ARGUMENT_PLAIN,
                         field->name);
    matcher_end(&matcher);
    return matcher;
}

static const struct syntax *function_of(struct reviewer *reviewer, const struct symbol *symbol,
                                        const struct source_file **file) {
    *file = files_of_module(reviewer->index, symbol->module);
    const struct parsed *parsed =
        *file && (*file)->flags & FILE_IN_PROJECT && symbol->kind == KIND_METHOD
            ? parsed_file(&reviewer->files, *file, reviewer->error)
            : NULL;
    const struct version *version =
        parsed
            ? map_get(&reviewer_versions(reviewer, parsed)->by_qualname, str_from(symbol->qualname))
            : NULL;
    return version && version->last->kind == SYNTAX_FUNCTION ? version->last : NULL;
}

static void judge_relative(const struct comparison *comparison, const struct symbol *relative,
                           bool is_base) {
    struct reviewer *reviewer = comparison->reviewer;
    struct arena *arena = &reviewer->index->arena;
    const struct source_file *file;
    const struct syntax *function = function_of(reviewer, relative, &file);
    if (!function || (relative->flags ^ comparison->symbol->flags) & BINDING_STATIC)
        return;
    struct type_fields other = parameters_of(arena, function), older = comparison->older,
                       newer = comparison->newer;
    for (int is_longest = 0; is_longest <= 1; is_longest++) {
        struct matcher was =
            match_base(arena, is_base ? other : older, is_base ? older : other, is_longest);
        struct matcher now =
            match_base(arena, is_base ? other : newer, is_base ? newer : other, is_longest);
        if (was.mismatch || !now.mismatch)
            continue;
        const struct revision *revision = comparison->revision;
        const char *reason = arena_format(arena, "the override no longer takes a call of %s: %s",
                                          (is_base ? relative : comparison->symbol)->fullname,
                                          reason_for(arena, &now));
        reviewer_add(reviewer, comparison->revision,
                     (struct misfit){is_base ? revision->path : file->path,
                                     is_base ? revision->line : (int)function->line,
                                     !is_longest && comparison->is_sure &&
                                         written_keeps_signature(reviewer->index, relative),
                                     reason});
        return;
    }
}

/* Its own fields are all that a class takes only if it has no bases, and no field() says more. */
static bool has_plain_fields(const struct symbol *class, const struct syntax *definition) {
    SYNTAX_EACH (statement, definition->child[CLASS_BODY])
        if (statement->kind == SYNTAX_ANNOTATED &&
            syntax_is(statement->child[ANNOTATED_VALUE], SYNTAX_CALL))
            return false;
    return definition->child[CLASS_ARGUMENTS]->count ==
           (class->flags & BINDING_NAMED_TUPLE ? 1U : 0U);
}

void review_signature(struct reviewer *reviewer, struct revision *revision,
                      const struct symbol *symbol, const struct syntax *older,
                      const struct syntax *newer) {
    struct index *index = reviewer->index;
    struct comparison comparison = {
        reviewer,
        revision,
        symbol,
        parameters_of(&index->arena, older),
        parameters_of(&index->arena, newer),
        written_keeps_signature(index, symbol) &&
            (newer->kind != SYNTAX_CLASS || has_plain_fields(symbol, newer))};
    if (!only_widens(comparison.older, comparison.newer))
        judge_calls(&comparison);
    if (symbol->kind != KIND_METHOD || family_is_constructor(symbol))
        return;
    struct family family = family_of(index, symbol);
    struct symbols implementations = family_implementations(index, symbol);
    VEC_EACH (const struct symbol *, override, family.overrides)
        judge_relative(&comparison, *override, false);
    VEC_EACH (const struct symbol *, other, implementations)
        judge_relative(&comparison, *other, false);
    VEC_EACH (const struct symbol *, base, family.overridden)
        judge_relative(&comparison, *base, true);
}

void review_added_method(struct reviewer *reviewer, struct revision *revision,
                         const struct symbol *method, const struct syntax *newer) {
    static const struct type_field anything[] = {{.kind = PARAMETER_VAR_POSITIONAL},
                                                 {.kind = PARAMETER_VAR_KEYWORD}};
    struct index *index = reviewer->index;
    struct symbols overridden = family_of(index, method).overridden;
    const struct source_file *file;
    const struct syntax *older =
        overridden.count ? function_of(reviewer, overridden.items[0], &file) : NULL;
    struct comparison comparison = {
        reviewer,
        revision,
        method,
        older ? parameters_of(&index->arena, older)
              : (struct type_fields){(struct type_field *)anything, COUNT_OF(anything)},
        parameters_of(&index->arena, newer),
        written_keeps_signature(index, method)};
    if ((older || family_is_constructor(method)) &&
        !only_widens(comparison.older, comparison.newer))
        judge_calls(&comparison);
}

/* Whether nothing but object's own methods makes its instances. */
static bool is_made_plainly(struct index *index, const struct symbol *class) {
    struct symbols ancestry = members_ancestry(index, class);
    VEC_EACH (const struct symbol *, ancestor, ancestry)
        if (!cstr_equal((*ancestor)->fullname, "builtins.object") &&
            ((*ancestor)->flags &
                 (BINDING_UNKNOWN_BASE | BINDING_DATACLASS | BINDING_NAMED_TUPLE) ||
             symbol_declaration(index, *ancestor)->metaclass ||
             !written_keeps_signature(index, *ancestor) ||
             symbol_entry(index, *ancestor, STR("__new__")) ||
             symbol_entry(index, *ancestor, STR("__init__"))))
            return false;
    return true;
}

void review_removed_method(struct reviewer *reviewer, struct revision *revision,
                           const struct symbol *class, const struct syntax *older) {
    struct index *index = reviewer->index;
    const struct symbol *inherited =
        resolve_member(index, class, arena_cstr(&index->arena, older->name));
    const struct source_file *file;
    const struct syntax *newer = inherited ? function_of(reviewer, inherited, &file) : NULL;
    struct comparison comparison = {reviewer, revision, inherited,
                                    parameters_of(&index->arena, older)};
    if (newer) {
        comparison.newer = parameters_of(&index->arena, newer);
        comparison.is_sure = written_keeps_signature(index, inherited);
    } else if (str_equal(older->name, STR("__init__")) && comparison.older.count &&
               is_made_plainly(index, class)) {
        comparison = (struct comparison){reviewer,
                                         revision,
                                         class,
                                         {comparison.older.items + 1, comparison.older.count - 1},
                                         .is_sure = true};
    } else {
        return;
    }
    if (!only_widens(comparison.older, comparison.newer))
        judge_calls(&comparison);
}
