/* The one type that stands for two. */
#include "semantic/infer/values/shape.h"

enum { MOST_OPTIONS = 100 }; /* in a union that inference makes */

static bool is_vague(const struct type *argument) {
    return argument->kind == TYPE_NEVER || argument->kind == TYPE_ANY;
}

static bool option_covers(struct job *job, const struct type *wide, const struct type *narrow) {
    if (type_equal(wide, narrow))
        return true;
    if (wide->kind == TYPE_CLASS && narrow->kind == TYPE_CLASS)
        return option_covers(job, wide->inner, narrow->inner);
    struct entity *class = wide->kind == TYPE_NAMED ? class_of_type(job, wide) : NULL;
    const struct type *view = class ? class_view(job, narrow, class) : NULL;
    if (!view || (view->items.count && !wide->items.count))
        return false;
    for (size_t i = 0; i < view->items.count && i < wide->items.count; i++) {
        const struct type *argument = view->items.items[i];
        /* isinstance() leaves the arguments of a subclass unknown. */
        bool is_left_out = argument->kind == TYPE_NEVER ||
                           (is_vague(argument) && !str_equal(narrow->name, wide->name));
        if (!is_left_out && !shape_covers(job, wide->items.items[i], argument))
            return false;
    }
    return true;
}

static bool is_covered(struct job *job, const struct type *wide, const struct type *option) {
    EACH_OPTION (other, wide)
        if (job_spend(job, 1) && option_covers(job, other, option))
            return true;
    return false;
}

bool shape_covers(struct job *job, const struct type *wide, const struct type *narrow) {
    if (type_equal(wide, narrow))
        return true;
    if (!job_descend(job))
        return false;
    wide = shape_expand(job, wide);
    narrow = shape_expand(job, narrow);
    bool covers = true;
    EACH_OPTION (option, narrow)
        covers = covers && (option->kind == TYPE_NEVER || is_covered(job, wide, option));
    job_ascend(job);
    return covers;
}

const struct type *shape_unite_two(struct job *job, const struct type *a, const struct type *b) {
    if (type_equal(a, b))
        return a;
    a = shape_expand(job, a);
    b = shape_expand(job, b);
    struct types added = {0}, options = {0};
    EACH_OPTION (option, b)
        if (!is_covered(job, a, option))
            VEC_PUSH(job->arena, added, option);
    if (!added.count)
        return a;
    const struct type *more = type_union(job->arena, added);
    EACH_OPTION (option, a)
        if (!is_covered(job, more, option))
            VEC_PUSH(job->arena, options, option);
    VEC_PUSH(job->arena, options, more);
    return options.count + added.count > MOST_OPTIONS ? &type_any : type_union(job->arena, options);
}

static const struct type *join_tuples(struct job *job, const struct type *a, const struct type *b) {
    struct type *tuple = type_new(job->arena, TYPE_TUPLE);
    for (size_t i = 0; i < a->items.count; i++)
        VEC_PUSH(job->arena, tuple->items, shape_join(job, a->items.items[i], b->items.items[i]));
    return tuple;
}

/* NULL if they have nothing in common. A generic base would lose what the union keeps. */
static const struct type *common_base(struct job *job, const struct type *a, const struct type *b) {
    struct entity *first = class_of_type(job, a), *second = class_of_type(job, b);
    if (!first || !second)
        return NULL;
    struct entities mro = class_lineage(job, first)->mro;
    VEC_EACH (struct entity *, base, mro)
        if (class_inherits(job, second, *base)) {
            bool is_plain =
                (*base)->special != SPECIAL_OBJECT && !class_lineage(job, *base)->parameters.count;
            return is_plain ? class_bare_type(job, *base) : NULL;
        }
    return NULL;
}

const struct type *shape_join(struct job *job, const struct type *a, const struct type *b) {
    if (!a || !b || type_equal(a, b))
        return a ? a : b;
    if (a->kind == TYPE_TUPLE && b->kind == TYPE_TUPLE && a->items.count == b->items.count)
        return join_tuples(job, a, b);
    if (a->kind == TYPE_CLASS && b->kind == TYPE_CLASS)
        return type_wrapping(job->arena, TYPE_CLASS, shape_join(job, a->inner, b->inner));
    const struct type *base = common_base(job, shape_expand(job, a), shape_expand(job, b));
    return base ? base : shape_unite(job, a, b);
}

const struct type *shape_agree(struct job *job, const struct type *a, const struct type *b) {
    if (!a || type_equal(a, b))
        return b;
    a = shape_expand(job, a);
    b = shape_expand(job, b);
    struct types options = {0};
    EACH_OPTION (option, a) {
        const struct type *other = shape_option(b, options.count);
        bool is_same = other && type_equal(option, other);
        if (!is_same &&
            !(other && option->kind == TYPE_NAMED && type_is_named(other, option->name)))
            return &type_any;
        VEC_PUSH(job->arena, options,
                 is_same ? option : shape_instance(job, option->name, NULL, NULL));
    }
    return shape_option(b, options.count) ? &type_any : type_union(job->arena, options);
}
