#include "query/api/compare/definition.h"

#include "query/api/compare/cause.h"
#include "query/api/compare/class.h"
#include "query/api/compare/overloads.h"
#include "query/api/compare/types.h"
#include "query/api/compare/variable.h"
#include "semantic/types/text.h"
#include "semantic/typing/stub.h"

struct change definition_presence(struct comparison *comparison, const struct pair *pair,
                                  enum change_kind kind) {
    bool is_added = kind == CHANGE_ADDED;
    const struct symbol *definition = is_added ? pair->newer : pair->older;
    struct index *index = is_added ? comparison->newer.index : comparison->older.index;
    const char *type = definition ? stub_type(index, definition) : NULL;
    return (struct change){arena_format(comparison->arena, "%s %s",
                                        definition ? kind_names[definition->kind] : "name",
                                        is_added ? "added" : "removed"),
                           is_added ? NULL : type, is_added ? type : NULL, .kind = kind};
}

static struct member view_of(const struct comparison *comparison, const struct pair *pair,
                             struct index *index, const struct symbol *class,
                             const struct symbol *definition) {
    struct viewpoint view = {index, class ? class_instance(index, &index->arena, class) : NULL,
                             !comparison_has_details(comparison) && !pair->uses_all_details,
                             !comparison_has_sources(comparison, pair->older, pair->newer)};
    return member_view(&view, definition);
}

struct member definition_old_view(struct comparison *comparison, const struct pair *pair) {
    return view_of(comparison, pair, comparison->older.index,
                   pair->class ? pair->class->older : NULL, pair->older);
}

struct member definition_new_view(struct comparison *comparison, const struct pair *pair) {
    return view_of(comparison, pair, comparison->newer.index,
                   pair->class ? pair->class->newer : NULL, pair->newer);
}

static void add_kind_change(struct comparison *comparison, const struct pair *pair, enum kind older,
                            enum kind newer, enum verdict breaks) {
    comparison_add(comparison, pair,
                   (struct change){"kind changed", kind_names[older], kind_names[newer], breaks,
                                   TOUCHES_ANY_USE, .binds_subclasses = pair->class != NULL});
}

static bool is_function(enum kind kind) {
    return kind == KIND_FUNCTION || kind == KIND_METHOD;
}

/* A def still is one to its callers if its decorator wraps it in an object. */
static bool is_called(const struct symbol *definition, const struct member *member) {
    return is_function(member->kind) || member->kind == KIND_CLASS ||
           (is_function(definition->kind) && member->kind != KIND_PROPERTY && member->calls.count);
}

/* Only calls on the class itself can tell these apart. */
static void compare_binding(struct comparison *comparison, const struct pair *pair,
                            const struct member *older, const struct member *newer) {
    static const char *const names[] = {[BINDS_NOTHING] = "static method",
                                        [BINDS_INSTANCE] = "method",
                                        [BINDS_CLASS] = "class method"};
    if (older->kind == KIND_METHOD && newer->kind == KIND_METHOD && older->binds != newer->binds)
        comparison_add(comparison, pair,
                       (struct change){"kind changed", names[older->binds], names[newer->binds],
                                       newer->binds == BINDS_INSTANCE ? VERDICT_YES : VERDICT_NO,
                                       TOUCHES_CLASS_READS, .binds_subclasses = true});
}

/* The object around a def has members of its own, such as cache_clear(). */
static void compare_wrappers(struct comparison *comparison, const struct pair *pair,
                             const struct member *older, const struct member *newer) {
    const struct type *before = types_old_normal_form(comparison, pair, older->type);
    const struct type *after = types_new_normal_form(comparison, pair, newer->type);
    if (before->kind == TYPE_NAMED &&
        subtype_judge(&comparison->newer.type_context, after,
                      type_named(comparison->arena, before->name, (struct types){0})) == VERDICT_NO)
        comparison_add(comparison, pair,
                       (struct change){"no longer an instance of",
                                       type_text(comparison->arena, older->type), NULL,
                                       VERDICT_UNDECIDED, TOUCHES_ANY_USE});
}

/* A decorator that gives Any may make one. And to mypy, `alias = a_property` looks like
 * `alias = a_method`, which only the source tells apart. */
static bool may_be_property(struct index *index, const struct symbol *definition,
                            const struct member *member) {
    if (member->kind != KIND_METHOD || member->calls.count != 1 ||
        member->calls.items->callable->fields.count)
        return false;
    const struct declaration *declaration = symbol_declaration(index, definition);
    if (!declaration->signatures.count)
        return !member->source;
    const char *decorated = declaration->signatures.items->decorated.text;
    return decorated && index_type(index, decorated)->kind == TYPE_ANY;
}

static void compare_views(struct comparison *comparison, const struct pair *pair) {
    struct member older = definition_old_view(comparison, pair);
    struct member newer = definition_new_view(comparison, pair);
    bool was_called = is_called(pair->older, &older);
    bool is_still_called = is_called(pair->newer, &newer);
    if (!was_called && !is_still_called) {
        variable_compare(comparison, pair, &older, &newer);
    } else if ((was_called || older.calls.count) && (is_still_called || newer.calls.count)) {
        if (newer.kind == KIND_CLASS)
            add_kind_change(comparison, pair, older.kind, newer.kind, VERDICT_NO);
        compare_binding(comparison, pair, &older, &newer);
        compare_wrappers(comparison, pair, &older, &newer);
        overloads_compare(comparison, pair, older.calls, newer.calls);
    } else {
        /* A variable whose type is not known may hold a function. */
        enum verdict fits = subtype_judge(&comparison->newer.type_context,
                                          types_new_normal_form(comparison, pair, newer.type),
                                          types_old_normal_form(comparison, pair, older.type));
        bool has_property = older.kind == KIND_PROPERTY || newer.kind == KIND_PROPERTY;
        bool is_certain = (fits == VERDICT_NO || has_property) &&
                          !may_be_property(comparison->older.index, pair->older, &older) &&
                          !may_be_property(comparison->newer.index, pair->newer, &newer);
        add_kind_change(comparison, pair, older.kind, newer.kind,
                        is_certain ? VERDICT_YES : VERDICT_UNDECIDED);
    }
}

static bool has_break_from(const struct changes *changes, size_t start) {
    for (size_t i = start; i < changes->count; i++)
        if (changes->items[i].breaks == VERDICT_YES)
            return true;
    return false;
}

/* Format 1 does not say what decorators give, so defs are compared without them. A break is then
 * certain only if the decorators that one side does know of do not undo it. */
static void compare_as_known(struct comparison *comparison, const struct pair *pair) {
    struct changes *changes = &comparison->changes;
    size_t start = changes->count;
    compare_views(comparison, pair);
    if (comparison_has_details(comparison) || !has_break_from(changes, start))
        return;
    size_t end = changes->count;
    struct pair detailed = *pair;
    detailed.uses_all_details = true;
    compare_views(comparison, &detailed);
    bool is_confirmed = has_break_from(changes, end);
    changes->count = end;
    for (size_t i = start; i < end && !is_confirmed; i++)
        changes->items[i].breaks = verdict_least(changes->items[i].breaks, VERDICT_UNDECIDED);
}

static const struct type *type_it_names(struct index *index, const struct symbol *definition) {
    return definition->kind == KIND_CLASS
               ? class_instance(index, &index->arena, definition)
               : index_type(index, symbol_declaration(index, definition)->type.text);
}

/* Users may both pass and expect what an alias names, so either direction can break them. */
static void compare_aliases(struct comparison *comparison, const struct pair *outer) {
    struct pair pair = *outer;
    types_enter_generic(comparison, &pair);
    struct change change = {"type", .touch = TOUCHES_ANY_USE};
    if (pair.older->kind == KIND_ALIAS && pair.newer->kind == KIND_ALIAS)
        change.cause = cause_of_aliases(comparison, pair.older, pair.newer);
    types_compare(comparison, &pair,
                  (struct type_pair){type_it_names(comparison->older.index, pair.older),
                                     type_it_names(comparison->newer.index, pair.newer),
                                     FLOWS_BOTH_WAYS},
                  change);
}

static void compare_type_variables(struct comparison *comparison, const struct pair *outer) {
    struct pair pair = *outer;
    pair.is_guessed = true; /* What it breaks is reported where it is used. */
    struct type_parameter older = symbol_as_type_parameter(comparison->older.index, pair.older);
    struct type_parameter newer = symbol_as_type_parameter(comparison->newer.index, pair.newer);
    types_compare(comparison, &pair,
                  (struct type_pair){types_bound(comparison->arena, &older),
                                     types_bound(comparison->arena, &newer), FLOWS_BOTH_WAYS},
                  (struct change){"bound", .touch = TOUCHES_ANY_USE});
}

static bool is_value(enum kind kind) {
    return kind == KIND_VARIABLE || kind == KIND_ATTRIBUTE || kind == KIND_PROPERTY;
}

static const struct type *value_type(struct index *index, const struct symbol *definition) {
    return is_value(definition->kind)
               ? index_type(index, symbol_declaration(index, definition)->type.text)
               : &type_never;
}

/* mypy takes `Old = New` for a variable where it is annotated or conditional. */
static const struct symbol *class_held(struct index *index, const struct symbol *definition) {
    const struct type *type = value_type(index, definition);
    return definition->kind == KIND_CLASS ? definition
           : type->kind == TYPE_CLASS     ? type_class(index, type->inner)
                                          : NULL;
}

/* Whether a variable may hold a class, a module or an alias, for all that mypy says of it. */
static bool may_hold_anything(struct index *index, const struct symbol *definition) {
    const struct type *type = value_type(index, definition);
    return type->kind == TYPE_ANY || type->kind == TYPE_CLASS || type->kind == TYPE_UNION ||
           (type->kind == TYPE_NAMED && (str_starts_with(type->name, STR("typing")) ||
                                         str_starts_with(type->name, STR("types.")) ||
                                         type_is_named(type, STR("builtins.object")) ||
                                         type_is_named(type, STR("builtins.type"))));
}

static void compare_by_kind(struct comparison *comparison, const struct pair *pair) {
    enum kind older = pair->older->kind;
    enum kind newer = pair->newer->kind;
    struct pair classes = {pair->path, class_held(comparison->older.index, pair->older),
                           class_held(comparison->newer.index, pair->newer)};
    bool was_used = is_value(older) || is_function(older);
    if (classes.older && classes.newer && (older == KIND_CLASS || newer == KIND_CLASS)) {
        /* An attribute may hold the very class that it is in. */
        if (older == newer || comparison_is_first(comparison, &classes))
            class_compare(comparison, &classes);
        return;
    }
    if (was_used && (is_value(newer) || is_function(newer) || newer == KIND_CLASS))
        compare_as_known(comparison, pair);
    else if ((older == KIND_ALIAS || older == KIND_CLASS) &&
             (newer == KIND_ALIAS || newer == KIND_CLASS))
        compare_aliases(comparison, pair);
    else if (older == KIND_TYPEVAR && newer == KIND_TYPEVAR)
        compare_type_variables(comparison, pair);
    else if (older != newer)
        add_kind_change(comparison, pair, older, newer,
                        may_hold_anything(comparison->older.index, pair->older) ||
                                may_hold_anything(comparison->newer.index, pair->newer)
                            ? VERDICT_UNDECIDED
                            : VERDICT_YES);
}

void definition_compare(struct comparison *comparison, const struct pair *pair) {
    unsigned gained = pair->newer->flags & ~pair->older->flags;
    if (gained & BINDING_DEPRECATED)
        comparison_add(
            comparison, pair,
            (struct change){"deprecated", NULL,
                            symbol_declaration(comparison->newer.index, pair->newer)->deprecation});
    enum kind kind = pair->newer->kind;
    if (gained & BINDING_FINAL &&
        (kind == KIND_CLASS || kind == KIND_METHOD || kind == KIND_PROPERTY))
        comparison_add(
            comparison, pair,
            (struct change){"made final", .breaks = VERDICT_UNDECIDED, .binds_subclasses = true});
    compare_by_kind(comparison, pair);
}
