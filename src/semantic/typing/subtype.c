#include "semantic/typing/subtype.h"

#include "semantic/symbols/resolve.h"
#include "semantic/typing/member.h"
#include "semantic/typing/protocol.h"
#include "semantic/typing/signature.h"
#include "semantic/typing/union_index.h"

enum {
    MOST_DEPTH = 200,
    MOST_CANDIDATES = 64, /* in a union, for one type */
    MOST_OVERLOAD_PAIRS = 4096,
    MOST_PROTOCOL_DEPTH = 2, /* since a protocol's members may name ever larger types */
};

struct judge {
    struct type_context *type_context;
    struct index *index;
    struct arena *arena;
    int depth, protocol_depth;
};

static enum verdict judge_type(struct judge *judge, const struct type *narrow,
                               const struct type *wide);

static const struct type *instance_of(const struct judge *judge, struct str class) {
    return type_named(judge->arena, class, (struct types){0});
}

static enum verdict judge_parameters(struct judge *judge, const struct type *narrow,
                                     const struct type *wide) {
    if (narrow->has_ellipsis && narrow->fields.count == 2 && !wide->has_ellipsis)
        return VERDICT_UNDECIDED;
    bool is_open = type_has_open_end(wide);
    enum verdict open_verdict = wide->has_ellipsis ? VERDICT_YES : VERDICT_UNDECIDED;
    enum verdict verdict = VERDICT_YES;
    struct shifts shifts = signature_shifts(judge->arena, wide, narrow);
    VEC_EACH (const struct shift, shift, shifts) {
        bool is_in_open_end = is_open && (!shift->older || signature_is_variadic(shift->older));
        enum verdict part = VERDICT_YES;
        if (shift->older && (shift->kind == SHIFT_NONE || shift->kind == SHIFT_ABSORBED))
            part = is_in_open_end && wide->has_ellipsis
                       ? VERDICT_YES
                       : judge_type(judge, shift->older->type, shift->newer->type);
        else if (is_in_open_end)
            part = open_verdict;
        else if (shift->kind == SHIFT_RENAMED || shift->kind == SHIFT_POSITIONAL_ONLY ||
                 shift->kind == SHIFT_MOVED || shift->kind == SHIFT_INSERTED)
            part = VERDICT_UNDECIDED;
        else if (shift_breaks_calls(shift->kind))
            part = VERDICT_NO;
        verdict = verdict_least(verdict, part);
    }
    return verdict;
}

/* Each overload of `wide` needs one of `narrow`, or several between them. */
static enum verdict judge_functions(struct judge *judge, const struct type *narrow,
                                    const struct type *wide) {
    if (narrow->kind == TYPE_CALLABLE && wide->kind == TYPE_CALLABLE)
        return verdict_least(judge_parameters(judge, narrow, wide),
                             judge_type(judge, narrow->inner, wide->inner));
    struct types offered =
        narrow->kind == TYPE_OVERLOADED ? narrow->items : (struct types){&narrow, 1};
    struct types asked = wide->kind == TYPE_OVERLOADED ? wide->items : (struct types){&wide, 1};
    if (offered.count * asked.count > MOST_OVERLOAD_PAIRS)
        return VERDICT_UNDECIDED;
    enum verdict all = VERDICT_YES;
    VEC_EACH (const struct type *, wanted, asked) {
        enum verdict any = VERDICT_NO;
        for (size_t i = 0; i < offered.count && any != VERDICT_YES; i++)
            any = verdict_most(any, judge_type(judge, offered.items[i], *wanted));
        all = verdict_least(all, any);
    }
    return all;
}

static bool has_unpacking(struct types items) {
    VEC_EACH (const struct type *, item, items)
        if ((*item)->kind == TYPE_UNPACK)
            return true;
    return false;
}

static enum verdict judge_items(struct judge *judge, struct types narrow, struct types wide) {
    if (has_unpacking(narrow) || has_unpacking(wide))
        return VERDICT_UNDECIDED;
    enum verdict verdict = narrow.count == wide.count ? VERDICT_YES : VERDICT_NO;
    for (size_t i = 0; i < narrow.count && verdict != VERDICT_NO; i++)
        verdict = verdict_least(verdict, judge_type(judge, narrow.items[i], wide.items[i]));
    return verdict;
}

static enum verdict judge_argument(struct judge *judge, const struct type *narrow,
                                   const struct type *wide, enum variance variance) {
    if (wide->kind == TYPE_ANY)
        return VERDICT_YES;
    if (narrow->kind == TYPE_ANY)
        return VERDICT_UNDECIDED;
    if (narrow->kind == TYPE_PARAMETERS && wide->kind == TYPE_PARAMETERS)
        return judge_parameters(judge, narrow, wide);
    if (variance == CONTRAVARIANT)
        return judge_type(judge, wide, narrow);
    enum verdict forward = judge_type(judge, narrow, wide);
    if (variance == COVARIANT || (variance == INVARIANT && forward == VERDICT_NO))
        return forward;
    enum verdict backward = judge_type(judge, wide, narrow);
    /* What differs only by an Any in `wide` is undecided backwards, and fits. */
    if (forward == VERDICT_YES && backward != VERDICT_NO)
        return VERDICT_YES;
    return forward == backward ? forward : VERDICT_UNDECIDED;
}

static enum verdict judge_arguments(struct judge *judge, const struct type *narrow,
                                    const struct type *wide, const struct symbol *wanted) {
    const struct type *seen =
        wide->items.count ? type_as_ancestor(judge->index, judge->arena, narrow, wanted) : NULL;
    if (!seen)
        return VERDICT_YES;
    struct type_parameters parameters = symbol_type_parameters(judge->index, wanted);
    if (type_parameters_are_variadic(parameters))
        return VERDICT_UNDECIDED;
    enum verdict verdict = VERDICT_YES;
    for (size_t i = 0; i < wide->items.count; i++)
        verdict = verdict_least(
            verdict, judge_argument(
                         judge, type_normalize(judge->type_context, normal_form_argument(seen, i)),
                         wide->items.items[i],
                         i < parameters.count ? parameters.items[i].variance : VARIANCE_UNKNOWN));
    return verdict;
}

/* What reading a member of `instance` gives, where Self is `self`. */
static const struct type *member_type(struct judge *judge, const struct type *instance,
                                      const struct symbol *entry, const struct type *self) {
    const struct symbol *definition = resolve_links(judge->index, entry);
    if (!definition || definition->kind == KIND_MODULE)
        return &type_any;
    struct substitute meant = {STR("Self"), self};
    return type_substitute(
        judge->arena, member_view(&(struct viewpoint){judge->index, instance}, definition).type,
        (struct substitution){&meant, 1});
}

static enum verdict judge_protocol(struct judge *judge, const struct type *narrow,
                                   const struct symbol *class, const struct type *wide,
                                   const struct symbol *protocol) {
    struct symbols wanted = protocol_members(judge->index, protocol);
    VEC_EACH (const struct symbol *, member, wanted)
        if (!resolve_member(judge->index, class, (*member)->name))
            return resolve_member(judge->index, class, "__getattr__") ? VERDICT_UNDECIDED
                                                                      : VERDICT_NO;
    if (judge->protocol_depth == MOST_PROTOCOL_DEPTH)
        return VERDICT_UNDECIDED;
    enum verdict verdict = VERDICT_YES;
    judge->protocol_depth++;
    for (size_t i = 0; i < wanted.count && verdict == VERDICT_YES; i++) {
        const struct symbol *given = resolve_member(judge->index, class, wanted.items[i]->name);
        verdict = judge_type(judge, member_type(judge, narrow, given, narrow),
                             member_type(judge, wide, wanted.items[i], narrow));
    }
    judge->protocol_depth--;
    return verdict == VERDICT_YES ? verdict : VERDICT_UNDECIDED;
}

/* A function has more members than its stub says, so it is never ruled out. */
static enum verdict judge_as_callback(struct judge *judge, const struct type *function,
                                      const struct type *wide, const struct symbol *protocol) {
    struct symbols wanted = protocol_members(judge->index, protocol);
    if (wanted.count != 1 || !cstr_equal(wanted.items[0]->name, "__call__") ||
        judge->protocol_depth == MOST_PROTOCOL_DEPTH)
        return VERDICT_UNDECIDED;
    judge->protocol_depth++;
    enum verdict verdict =
        judge_type(judge, function, member_type(judge, wide, wanted.items[0], function));
    judge->protocol_depth--;
    return verdict_most(verdict, VERDICT_UNDECIDED);
}

/* mypy lets these stand in for each other, though no MRO says so. */
static bool is_promoted(struct index *index, const struct symbol *class, const struct type *wide) {
    bool is_complex = type_is_named(wide, STR("builtins.complex"));
    return ((is_complex || type_is_named(wide, STR("builtins.float"))) &&
            symbol_inherits(index, class, "builtins.int")) ||
           (is_complex && symbol_inherits(index, class, "builtins.float"));
}

static enum verdict judge_as_tuple(struct judge *judge, const struct type *narrow,
                                   const struct symbol *class, const struct type *wide) {
    if (narrow->kind == TYPE_TUPLE)
        return judge_items(judge, narrow->items, wide->items);
    const struct type *items =
        index_type(judge->index, symbol_declaration(judge->index, class)->tuple_type);
    if (items->kind == TYPE_TUPLE) {
        struct substitution arguments = substitution_of(
            judge->arena, symbol_type_parameters(judge->index, class), narrow->items);
        return judge_items(judge, type_substitute(judge->arena, items, arguments)->items,
                           wide->items);
    }
    bool is_of_any_length = type_is_named(narrow, STR("builtins.tuple")) && narrow->items.count &&
                            !has_unpacking(wide->items);
    return is_of_any_length || !symbol_inherits(judge->index, class, "builtins.tuple")
               ? VERDICT_NO
               : VERDICT_UNDECIDED;
}

static enum verdict judge_instance(struct judge *judge, const struct type *narrow,
                                   const struct symbol *class, const struct type *wide) {
    struct index *index = judge->index;
    const struct symbol *wanted = wide->kind == TYPE_NAMED ? type_class(index, wide) : NULL;
    if (wanted && symbol_inherits(index, class, wanted->fullname))
        return judge_arguments(judge, narrow, wide, wanted);
    if (class->flags & BINDING_UNKNOWN_BASE)
        return VERDICT_UNDECIDED;
    if (wide->kind == TYPE_TUPLE)
        return judge_as_tuple(judge, narrow, class, wide);
    if (type_is_function(wide)) {
        const struct symbol *call = resolve_member(index, class, "__call__");
        return call ? judge_type(judge, member_type(judge, narrow, call, narrow), wide)
                    : VERDICT_NO;
    }
    if (wide->kind == TYPE_CLASS && symbol_inherits(index, class, "builtins.type"))
        return wide->inner->kind == TYPE_ANY ? VERDICT_YES : VERDICT_UNDECIDED;
    if (!wanted)
        return wide->kind == TYPE_NONE || wide->kind == TYPE_LITERAL || wide->kind == TYPE_CLASS
                   ? VERDICT_NO
                   : VERDICT_UNDECIDED;
    if (is_promoted(index, class, wide))
        return VERDICT_YES;
    if (wanted->flags & BINDING_PROTOCOL)
        return judge_protocol(judge, narrow, class, wide, wanted);
    /* A TypedDict is a dict when the program runs, and a dict display may be either. */
    bool are_dicts =
        (class->flags & BINDING_TYPED_DICT || type_is_named(narrow, STR("builtins.dict"))) &&
        (wanted->flags & BINDING_TYPED_DICT || type_is_named(wide, STR("builtins.dict")));
    return are_dicts ? VERDICT_UNDECIDED : VERDICT_NO;
}

/* `narrow` is None, a class or a function. */
static enum verdict judge_classless(struct judge *judge, const struct type *narrow,
                                    const struct type *wide) {
    if (type_is_function(wide) && narrow->kind != TYPE_NONE)
        return type_is_function(narrow) ? judge_functions(judge, narrow, wide) : VERDICT_UNDECIDED;
    if (narrow->kind == TYPE_CLASS && wide->kind == TYPE_CLASS)
        return judge_type(judge, narrow->inner, wide->inner);
    if (wide->kind != TYPE_NAMED)
        return VERDICT_NO;
    const struct symbol *wanted = type_class(judge->index, wide);
    if (!wanted || type_is_named(wide, STR("typing.Hashable")))
        return wanted ? VERDICT_YES : VERDICT_UNDECIDED;
    if (narrow->kind == TYPE_NONE)
        return VERDICT_NO;
    if (type_is_function(narrow) && wanted->flags & BINDING_PROTOCOL)
        return judge_as_callback(judge, narrow, wide, wanted);
    bool may_be =
        wanted->flags & BINDING_PROTOCOL ||
        (narrow->kind == TYPE_CLASS
             ? symbol_inherits(judge->index, wanted, "builtins.type")
             : cstr_ends_with(wanted->name, "Type") || cstr_equal(wanted->name, "function"));
    return may_be ? VERDICT_UNDECIDED : VERDICT_NO;
}

static bool is_guard(const struct type *type) {
    return type->kind == TYPE_GUARD || type->kind == TYPE_IS;
}

static bool is_unknown(const struct type *type) {
    return type->kind == TYPE_ANY || type->kind == TYPE_OPAQUE || type->kind == TYPE_SPEC_ARGS ||
           type->kind == TYPE_SPEC_KWARGS || type->kind == TYPE_UNPACK ||
           type->kind == TYPE_KEYWORDS || type->kind == TYPE_FORM || type->kind == TYPE_DICT ||
           type->kind == TYPE_PARAMETERS || (type->kind == TYPE_VARIABLE && !type->inner);
}

/* Neither type is a union. */
static enum verdict judge_member(struct judge *judge, const struct type *narrow,
                                 const struct type *wide) {
    if (wide->kind == TYPE_ANY || type_is_named(wide, STR("builtins.object")))
        return VERDICT_YES;
    if (is_unknown(narrow) || is_unknown(wide) || is_guard(wide))
        return VERDICT_UNDECIDED;
    if (narrow->kind == TYPE_VARIABLE)
        return judge_type(judge, narrow->inner, wide);
    if (wide->kind == TYPE_VARIABLE) /* For the class itself, Self is its bound. */
        return str_equal(wide->name, STR("Self"))
                   ? verdict_least(VERDICT_UNDECIDED, judge_type(judge, narrow, wide->inner))
                   : VERDICT_NO;
    if (wide->kind == TYPE_NEVER)
        return VERDICT_NO;
    if (is_guard(narrow))
        return judge_type(judge, instance_of(judge, STR("builtins.bool")), wide);
    if (narrow->kind == TYPE_NONE || narrow->kind == TYPE_CLASS || type_is_function(narrow))
        return judge_classless(judge, narrow, wide);
    const struct symbol *class = type_class(judge->index, narrow);
    return class ? judge_instance(judge, narrow, class, wide) : VERDICT_UNDECIDED;
}

static enum verdict judge_in_union(struct judge *judge, const struct type *narrow,
                                   const struct type *wide) {
    struct map *union_indexes = &judge->type_context->union_indexes;
    struct union_index *union_index = normal_form_recall(union_indexes, wide, NULL);
    if (!union_index) {
        union_index = ARENA_NEW(judge->arena, struct union_index);
        normal_form_remember(union_indexes, judge->arena, wide, NULL, union_index);
        for (size_t i = 0; i < wide->items.count; i++) {
            union_index_add(judge->index, union_index, wide->items.items[i], i);
            normal_form_remember(union_indexes, judge->arena, wide, wide->items.items[i],
                                 union_index);
        }
    }
    if (normal_form_recall(union_indexes, wide, narrow))
        return VERDICT_YES;
    if (narrow->kind == TYPE_VARIABLE && narrow->inner)
        return judge_type(judge, narrow->inner, wide);
    struct numbers candidates =
        union_index_candidates(judge->index, union_index, narrow, MOST_CANDIDATES);
    enum verdict any = candidates.count == MOST_CANDIDATES ? VERDICT_UNDECIDED : VERDICT_NO;
    for (size_t i = 0; i < candidates.count && any != VERDICT_YES; i++)
        any = verdict_most(any, judge_type(judge, narrow, wide->items.items[candidates.items[i]]));
    return any;
}

static enum verdict judge_cases(struct judge *judge, struct types cases, const struct type *wide) {
    enum verdict all = cases.count ? VERDICT_YES : VERDICT_NO;
    for (size_t i = 0; i < cases.count && all != VERDICT_NO; i++)
        all = verdict_least(all, judge_type(judge, cases.items[i], wide));
    return all;
}

static enum verdict judge_normal_forms(struct judge *judge, const struct type *narrow,
                                       const struct type *wide) {
    if (narrow->kind == TYPE_UNION)
        return judge_cases(judge, narrow->items, wide);
    enum verdict verdict = wide->kind == TYPE_UNION ? judge_in_union(judge, narrow, wide)
                                                    : judge_member(judge, narrow, wide);
    /* Literals may cover all of a bool or an enum. */
    if (verdict == VERDICT_NO && (wide->kind == TYPE_UNION || wide->kind == TYPE_LITERAL))
        return judge_cases(judge, subtype_cases(judge->type_context, narrow), wide);
    return verdict;
}

static enum verdict judge_type(struct judge *judge, const struct type *narrow,
                               const struct type *wide) {
    struct type_context *type_context = judge->type_context;
    narrow = type_normalize(type_context, narrow);
    wide = type_normalize(type_context, wide);
    if (narrow == wide || narrow->kind == TYPE_NEVER)
        return VERDICT_YES;
    enum verdict *verdict = normal_form_recall(&type_context->verdicts, narrow, wide);
    if (verdict || judge->depth == MOST_DEPTH)
        return verdict ? *verdict : VERDICT_UNDECIDED;
    verdict = ARENA_NEW(judge->arena, enum verdict);
    *verdict = VERDICT_YES; /* A protocol that leads back to this question does not rule it out. */
    normal_form_remember(&type_context->verdicts, judge->arena, narrow, wide, verdict);
    judge->depth++;
    *verdict = judge_normal_forms(judge, narrow, wide);
    judge->depth--;
    return *verdict;
}

enum verdict subtype_judge(struct type_context *type_context, const struct type *narrow,
                           const struct type *wide) {
    struct judge judge = {type_context, type_context->index, &type_context->index->arena};
    return judge_type(&judge, narrow, wide);
}

static void add_literal(struct type_context *type_context, struct types *cases, struct str class,
                        const char *value) {
    struct type *literal = type_new(&type_context->index->arena, TYPE_LITERAL);
    literal->name = class;
    literal->value = str_from(value);
    VEC_PUSH(&type_context->index->arena, *cases, type_normalize(type_context, literal));
}

struct types subtype_cases(struct type_context *type_context, const struct type *normal_form) {
    struct index *index = type_context->index;
    if (normal_form->kind == TYPE_VARIABLE && normal_form->inner)
        normal_form = normal_form->inner;
    if (normal_form->kind != TYPE_NAMED)
        return normal_form->kind == TYPE_UNION ? normal_form->items : (struct types){0};
    struct types cases = {0};
    if (type_is_named(normal_form, STR("builtins.bool"))) {
        add_literal(type_context, &cases, normal_form->name, "True");
        add_literal(type_context, &cases, normal_form->name, "False");
    }
    const struct symbol *class = type_class(index, normal_form);
    if (class && class->flags & BINDING_ENUM && !symbol_inherits(index, class, "enum.Flag")) {
        struct symbols table = symbol_table(index, class);
        VEC_EACH (const struct symbol *, entry, table)
            if (member_is_enumerated(index, *entry))
                add_literal(type_context, &cases, normal_form->name, (*entry)->name);
    }
    return cases;
}
