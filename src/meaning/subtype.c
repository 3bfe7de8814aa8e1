#include "meaning/subtype.h"

#include "lookup/resolve.h"

/* Nested generic aliases can make a small type exponentially large. */
enum { MOST_STEPS = 20000 };

struct judge {
    struct interpreter *interpreter;
    int steps;
};

static enum verdict judge_type(struct judge *judge, const struct tree *narrow,
                               const struct tree *wide);

static bool is_named(const struct tree *type, const char *name) {
    return type->form == FORM_NAME && cstr_equal(type->text, name);
}

static enum verdict least(enum verdict a, enum verdict b) {
    return a < b ? a : b;
}

/* mypy lets these stand in for each other, though no MRO says so. */
static bool is_promoted(struct index *index, const struct symbol *class, const struct tree *wide) {
    bool is_complex = is_named(wide, "builtins.complex");
    return ((is_complex || is_named(wide, "builtins.float")) &&
            symbol_inherits(index, class, "builtins.int")) ||
           (is_complex && symbol_inherits(index, class, "builtins.float"));
}

static bool is_fixed_tuple(const struct tree *type) {
    VEC_EACH (const struct tree *, item, type->items)
        if (is_named(*item, "...") || cstr_equal((*item)->text, "*"))
            return false;
    return is_named(type, "builtins.tuple");
}

static enum verdict judge_elements(struct judge *judge, const struct tree *tuple,
                                   const struct tree *wanted) {
    enum verdict verdict = VERDICT_YES;
    VEC_EACH (const struct tree *, element, tuple->items)
        if (!is_named(*element, "..."))
            verdict = least(verdict, judge_type(judge, *element, wanted));
    return verdict;
}

/* Variance is not in the index, so only the classes that are surely covariant are judged by it. */
static enum verdict judge_arguments(struct judge *judge, const struct tree *narrow,
                                    const struct tree *wide) {
    static const char *const covariant[] = {"builtins.type",      "builtins.tuple",
                                            "builtins.frozenset", "typing.Sequence",
                                            "typing.Iterable",    "typing.Iterator"};
    bool is_covariant = false;
    for (size_t i = 0; i < COUNT_OF(covariant); i++)
        is_covariant |= is_named(wide, covariant[i]);
    if (is_covariant && is_named(narrow, "builtins.tuple") && wide->items.count == 1 &&
        !is_named(wide, "builtins.tuple"))
        return judge_elements(judge, narrow, wide->items.items[0]);
    bool line_up = narrow->items.count == wide->items.count;
    if (!line_up && is_fixed_tuple(narrow) && is_fixed_tuple(wide))
        return VERDICT_NO;
    /* Otherwise the arguments of a tuple line up only if both are fixed, or neither is. */
    line_up &= !is_named(wide, "builtins.tuple") || is_fixed_tuple(narrow) == is_fixed_tuple(wide);
    enum verdict verdict = VERDICT_YES;
    for (size_t i = 0; i < wide->items.count; i++) {
        const struct tree *wanted = wide->items.items[i];
        if (is_named(wanted, "Any") ||
            (line_up && narrow->items.items[i]->digest == wanted->digest) ||
            (is_named(wanted, "...") && is_named(wide->items.items[0], "Any")))
            continue;
        verdict = least(verdict, line_up && is_covariant
                                     ? judge_type(judge, narrow->items.items[i], wanted)
                                     : VERDICT_UNDECIDED);
    }
    return verdict;
}

bool subtype_is_callable(const struct tree *type) {
    return is_named(type, "Callable") ||
           (type->form == FORM_GROUP && cstr_ends_with(type->text, "->"));
}

static const struct symbol *class_of(struct index *index, const struct tree *type) {
    const struct symbol *class =
        type->form == FORM_NAME ? resolve_type_name(index, type->text) : NULL;
    return class && class->kind == KIND_CLASS ? class : NULL;
}

/* A class that lacks one of a protocol's methods is not of it. Having them all proves nothing. */
static enum verdict judge_by_members(struct index *index, const struct symbol *class,
                                     const struct symbol *protocol) {
    struct symbols wanted = symbol_table(index, protocol);
    VEC_EACH (const struct symbol *, member, wanted)
        if ((*member)->kind == KIND_METHOD && !cstr_equal((*member)->name, "__class_getitem__") &&
            !resolve_member(index, class, (*member)->name))
            return VERDICT_NO;
    return VERDICT_UNDECIDED;
}

static enum verdict judge_class(struct judge *judge, const struct symbol *class,
                                const struct tree *narrow, const struct tree *wide) {
    struct index *index = judge->interpreter->index;
    if (class->flags & BINDING_UNKNOWN_BASE && !symbol_inherits(index, class, wide->text))
        return VERDICT_UNDECIDED;
    if (is_named(wide, "None"))
        return VERDICT_NO;
    if (wide->form == FORM_LITERAL) /* A union of literals may cover all of a bool or an enum. */
        return class->flags & BINDING_ENUM || is_named(narrow, "builtins.bool") ? VERDICT_UNDECIDED
                                                                                : VERDICT_NO;
    if (subtype_is_callable(wide))
        return resolve_member(index, class, "__call__") ? VERDICT_UNDECIDED : VERDICT_NO;
    const struct symbol *wanted = class_of(index, wide);
    if (!wanted)
        return VERDICT_UNDECIDED;
    if (symbol_inherits(index, class, wanted->fullname))
        return judge_arguments(judge,
                               is_named(narrow, "builtins.tuple")
                                   ? narrow
                                   : meaning_as_ancestor(judge->interpreter, narrow, class, wanted),
                               wide);
    if (is_promoted(index, class, wide))
        return VERDICT_YES;
    if (wanted->flags & BINDING_PROTOCOL)
        return judge_by_members(index, class, wanted);
    return wanted->flags & class->flags & BINDING_TYPED_DICT ? VERDICT_UNDECIDED : VERDICT_NO;
}

/* Neither type is a union. */
static enum verdict judge_member(struct judge *judge, const struct tree *narrow,
                                 const struct tree *wide) {
    struct index *index = judge->interpreter->index;
    if (narrow->digest == wide->digest || is_named(narrow, "Never") || is_named(wide, "Any") ||
        is_named(wide, "builtins.object"))
        return VERDICT_YES;
    if (narrow->form == FORM_LITERAL)
        return wide->form == FORM_LITERAL ? VERDICT_NO
                                          : judge_type(judge, narrow->items.items[0], wide);
    const struct symbol *class = class_of(index, narrow);
    if (class)
        return judge_class(judge, class, narrow, wide);
    const struct symbol *wanted = class_of(index, wide);
    bool is_nominal = wide->form == FORM_LITERAL || is_named(wide, "None") ||
                      (wanted && !(wanted->flags & BINDING_PROTOCOL));
    if (is_named(narrow, "None")) {
        bool may_be_anything = wide->form == FORM_VARIABLE || is_named(wide, "typing.Hashable");
        return may_be_anything ? VERDICT_UNDECIDED : VERDICT_NO;
    }
    return subtype_is_callable(narrow) && is_nominal ? VERDICT_NO : VERDICT_UNDECIDED;
}

static bool has_member(const struct tree *set, uint64_t digest) {
    size_t low = 0;
    for (size_t high = set->items.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (set->items.items[middle]->digest < digest)
            low = middle + 1;
        else
            high = middle;
    }
    return low < set->items.count && set->items.items[low]->digest == digest;
}

static enum verdict judge_type(struct judge *judge, const struct tree *narrow,
                               const struct tree *wide) {
    if (++judge->steps > MOST_STEPS)
        return VERDICT_UNDECIDED;
    if (narrow->form == FORM_UNION) {
        enum verdict all = VERDICT_YES;
        for (size_t i = 0; i < narrow->items.count && all != VERDICT_NO; i++)
            all = least(all, judge_type(judge, narrow->items.items[i], wide));
        return all;
    }
    if (wide->form != FORM_UNION)
        return judge_member(judge, narrow, wide);
    enum verdict any = has_member(wide, narrow->digest) ? VERDICT_YES : VERDICT_NO;
    for (size_t i = 0; i < wide->items.count && any != VERDICT_YES; i++) {
        enum verdict verdict = judge_member(judge, narrow, wide->items.items[i]);
        any = verdict > any ? verdict : any;
    }
    return any;
}

enum verdict subtype_judge(struct interpreter *interpreter, const struct tree *narrow,
                           const struct tree *wide) {
    return judge_type(&(struct judge){interpreter}, narrow, wide);
}
