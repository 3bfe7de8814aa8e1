#include "semantic/infer/values/narrow.h"

#include "semantic/infer/values/access.h"
#include "semantic/infer/values/solver.h"

static const struct type *instances_of(struct job *job, const struct type *classes, int nesting) {
    enum { MOST_NESTING = 4 };
    const struct type *result = NULL;
    classes = shape_expand(job, classes);
    EACH_OPTION (option, classes) {
        const struct type *element = shape_argument(job, option, STR("builtins.tuple"), 0);
        if (option->kind == TYPE_CLASS)
            result = shape_unite(job, result, option->inner);
        else if (element && nesting < MOST_NESTING)
            result = shape_unite(job, result, instances_of(job, element, nesting + 1));
        else
            result = shape_unite(job, result, option->kind == TYPE_NONE ? option : &type_any);
    }
    return result ? result : &type_any;
}

const struct type *narrow_instances_of(struct job *job, const struct type *classes) {
    return instances_of(job, classes, 0);
}

/* Gathers the members of a union on the two sides of a test. */
struct sorter {
    struct job *job;
    const struct type *whole;
    struct types yes, no;
    bool yes_differs, no_differs;
};

/* Each side gets the member, something narrower, or NULL. */
static void sort_option(struct sorter *sorter, const struct type *option, const struct type *yes,
                        const struct type *no) {
    if (yes)
        VEC_PUSH(sorter->job->arena, sorter->yes, yes);
    if (no)
        VEC_PUSH(sorter->job->arena, sorter->no, no);
    sorter->yes_differs |= yes != option;
    sorter->no_differs |= no != option;
}

static struct narrowing sorted(const struct sorter *sorter) {
    struct arena *arena = sorter->job->arena;
    return (struct narrowing){sorter->yes_differs ? type_union(arena, sorter->yes) : sorter->whole,
                              sorter->no_differs ? type_union(arena, sorter->no) : sorter->whole};
}

static bool is_instance(struct job *job, const struct type *option, const struct type *wanted) {
    if (wanted->kind == TYPE_NONE || option->kind == TYPE_NONE)
        return option->kind == wanted->kind || type_is_named(wanted, shape_object.name);
    if (wanted->kind == TYPE_CLASS && option->kind == TYPE_CLASS)
        return shape_is_unknown(wanted->inner) || is_instance(job, option->inner, wanted->inner);
    struct entity *class = class_of_type(job, access_instance(job, option));
    struct entity *base = class_of_type(job, wanted);
    if (!class || !base)
        return type_is_function(option) && type_is_function(wanted);
    if (class->flags & BINDING_TYPED_DICT && type_is_named(wanted, STR("builtins.dict")))
        return true;
    if (class_inherits(job, class, base))
        return true;
    return class_lineage(job, base)->flags & BINDING_PROTOCOL &&
           solver_fit(&(struct solver){job}, class_bare_type(job, base), option) == VERDICT_YES;
}

/* A Sequence[int] that turns out to be a list is a list[int]. */
static const struct type *with_arguments_of(struct job *job, const struct type *subclass,
                                            const struct type *base) {
    struct entity *class = class_of_type(job, subclass), *above = class_of_type(job, base);
    if (!class || !above || subclass->kind != TYPE_NAMED || subclass->items.count ||
        !base->items.count || !class_lineage(job, class)->parameters.count)
        return subclass;
    const struct type *view = class_view(job, class->lineage->instance, above);
    struct solver solver = {job};
    if (view)
        solver_fit(&solver, view, base);
    return shape_erase(job, solver_apply(&solver, class->lineage->instance), &type_any);
}

/* Those of `instances` that a value of the type may be, or NULL. */
static const struct type *subclasses_among(struct job *job, const struct type *option,
                                           const struct type *instances) {
    const struct type *found = NULL;
    EACH_OPTION (wanted, instances) {
        const struct type *upper =
            wanted->kind == TYPE_VARIABLE ? shape_upper(job, wanted) : wanted;
        if (shape_is_unknown(wanted))
            found = shape_unite(job, found, shape_unite(job, option, &type_any));
        else if (shape_is_unknown(option) || is_instance(job, upper, option) ||
                 (type_is_function(option) && class_of_type(job, upper) &&
                  access_type(job, upper, STR("__call__"))))
            found = shape_unite(job, found, with_arguments_of(job, wanted, option));
    }
    return found;
}

/* Where no member has anything to do with the classes, the value inherits from both. */
static const struct type *intersections(struct job *job, const struct type *type,
                                        const struct type *instances) {
    enum { MOST_PAIRS = 16 };
    struct types options = {0};
    EACH_OPTION (option, type)
        EACH_OPTION (wanted, instances) {
            if (options.count == MOST_PAIRS)
                return instances;
            if (option->kind == TYPE_NAMED && wanted->kind == TYPE_NAMED)
                VEC_PUSH(job->arena, options, class_intersection(job, option, wanted));
        }
    return options.count ? type_union(job->arena, options) : instances;
}

struct narrowing narrow_to_instances(struct job *job, const struct type *type,
                                     const struct type *instances) {
    struct sorter sorter = {job, type};
    const struct type *upper = shape_upper(job, type);
    instances = shape_expand(job, instances);
    if (!job_spend(job, (upper->items.count + 1) * (instances->items.count + 1)))
        return (struct narrowing){&type_any, &type_any};
    EACH_OPTION (option, upper) {
        bool is_one = false;
        EACH_OPTION (wanted, instances)
            is_one = is_one || is_instance(job, option, wanted);
        sort_option(&sorter, option, is_one ? option : subclasses_among(job, option, instances),
                    is_one ? NULL : option);
    }
    struct narrowing narrowing = sorted(&sorter);
    if (narrowing.yes->kind == TYPE_NEVER)
        narrowing.yes = intersections(job, upper, instances);
    return narrowing;
}

struct narrowing narrow_to_subclasses(struct job *job, const struct type *type,
                                      const struct type *instances) {
    struct sorter sorter = {job, type};
    const struct type *upper = shape_upper(job, type);
    EACH_OPTION (option, upper) {
        struct narrowing inner = narrow_to_instances(
            job, option->kind == TYPE_CLASS ? option->inner : &type_any, instances);
        sort_option(&sorter, option,
                    option->kind == TYPE_NONE ? NULL
                                              : type_wrapping(job->arena, TYPE_CLASS, inner.yes),
                    inner.no->kind == TYPE_NEVER ? NULL : option);
    }
    return sorted(&sorter);
}

/* Annotations often leave None out, so no value is taken never to be it. */
struct narrowing narrow_to_none(struct job *job, const struct type *type) {
    return (struct narrowing){&type_none, shape_without_none(job, type)};
}

struct narrowing narrow_to_truth(struct job *job, const struct type *type) {
    struct sorter sorter = {job, type};
    const struct type *expanded = shape_expand(job, type);
    if (expanded->kind != TYPE_UNION)
        return (struct narrowing){expanded->kind == TYPE_NONE ? &type_never : type, type};
    EACH_OPTION (option, expanded) {
        bool is_literal = option->kind == TYPE_LITERAL;
        bool is_false =
            option->kind == TYPE_NONE || (is_literal && str_equal(option->value, STR("False")));
        struct entity *class = option->kind == TYPE_NAMED ? class_of_type(job, option) : NULL;
        bool is_true =
            class && class->special != SPECIAL_OBJECT &&
            !(class_lineage(job, class)->flags & (BINDING_PROTOCOL | BINDING_UNKNOWN_BASE)) &&
            !class_find_declared(job, class, STR("__bool__")).entity &&
            !class_find_declared(job, class, STR("__len__")).entity;
        sort_option(&sorter, option, is_false ? NULL : option, is_true ? NULL : option);
    }
    struct narrowing narrowing = sorted(&sorter);
    narrowing.no = narrowing.no->kind == TYPE_NEVER ? type : narrowing.no;
    return narrowing;
}

struct narrowing narrow_to_member(struct job *job, const struct type *type, struct str name) {
    struct sorter sorter = {job, type};
    const struct type *expanded = shape_expand(job, type);
    EACH_OPTION (option, expanded) {
        const struct type *member = access_type(job, option, name);
        sort_option(&sorter, option, member ? option : NULL,
                    member && member->kind != TYPE_ANY ? NULL : option);
    }
    /* A subclass may have it, and a declared attribute may not be set yet. */
    struct narrowing narrowing = sorted(&sorter);
    return (struct narrowing){narrowing.yes->kind == TYPE_NEVER ? type : narrowing.yes,
                              narrowing.no->kind == TYPE_NEVER ? type : narrowing.no};
}

static bool is_sole_member(struct job *job, struct entity *class) {
    size_t count = 0;
    job_ask(job, ASK_BODY, class->name);
    struct symbols table = symbol_table(job->index, class->symbol);
    VEC_EACH (const struct symbol *, entry, table)
        count += (*entry)->kind == KIND_ATTRIBUTE && !cstr_starts_with((*entry)->name, "__");
    return count == 1;
}

struct narrowing narrow_to_literal(struct job *job, const struct type *type, struct str tag,
                                   const struct type *literal) {
    struct sorter sorter = {job, type};
    const struct type *expanded = shape_expand(job, type);
    if (expanded->kind != TYPE_UNION)
        return (struct narrowing){type, type};
    EACH_OPTION (option, expanded) {
        const struct type *value = tag.data ? access_type(job, option, tag) : option;
        value = value ? shape_expand(job, value) : &type_any;
        bool may_be = false, may_differ = false;
        EACH_OPTION (part, value) {
            struct entity *class =
                type_is_named(part, literal->name) ? class_of_type(job, part) : NULL;
            bool is_it = type_equal(part, literal) ||
                         (class && class->symbol && class->flags & BINDING_ENUM &&
                          is_sole_member(job, class));
            may_be |= is_it || (part->kind != TYPE_LITERAL && part->kind != TYPE_NONE);
            may_differ |= !is_it;
        }
        sort_option(&sorter, option, may_be ? option : NULL, may_differ ? option : NULL);
    }
    return sorted(&sorter);
}

static const struct type *narrow_option(struct job *job, const struct type *declared,
                                        const struct type *assigned) {
    if (shape_is_unknown(assigned))
        return declared;
    struct entity *class = class_of_type(job, assigned);
    const struct type *same = NULL, *base = NULL;
    EACH_OPTION (option, declared) {
        struct entity *other = class ? class_of_type(job, option) : NULL;
        bool is_dict = other && other->flags & BINDING_TYPED_DICT &&
                       type_is_named(assigned, STR("builtins.dict"));
        if (other && (other == class || is_dict) && option->kind != TYPE_LITERAL)
            same = shape_unite(job, same, option);
        else if (other && !base && class_inherits(job, class, other))
            base = option;
    }
    if (same) /* Of several tuples, only the value itself tells which it is. */
        return assigned->kind == TYPE_TUPLE && same->kind == TYPE_UNION ? assigned : same;
    if (base && base->items.count && assigned->kind == TYPE_NAMED && assigned->items.count)
        return with_arguments_of(job, shape_instance(job, assigned->name, NULL, NULL), base);
    return base && assigned->kind == TYPE_TUPLE ? base : assigned;
}

const struct type *narrow_on_assignment(struct job *job, const struct type *declared,
                                        const struct type *assigned) {
    if (type_equal(declared, assigned))
        return declared;
    const struct type *result = NULL;
    declared = shape_expand(job, declared);
    assigned = shape_expand(job, assigned);
    EACH_OPTION (option, assigned)
        result = shape_unite(job, result, narrow_option(job, declared, option));
    return result && result->kind != TYPE_NEVER ? result : declared;
}
