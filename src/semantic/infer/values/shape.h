/* The algebra of types that inference needs.
 *
 * A type variable carries its bound as `inner`. It is free where a call may still solve it, and
 * rigid in the body of the function or class that it belongs to. An empty container has Never as
 * its argument until something is put into it. */
#ifndef MCIDX_SEMANTIC_INFER_VALUES_SHAPE_H
#define MCIDX_SEMANTIC_INFER_VALUES_SHAPE_H

#include "semantic/infer/names/classes.h"

/* Most types are plain, and need not be expanded. */
static inline bool shape_is_plain(struct job *job, const struct type *type) {
    if (type->kind == TYPE_CLASS)
        type = type->inner;
    if (type->kind == TYPE_NAMED)
        return entity_is(entity_of_type_name(job, type->name), KIND_CLASS);
    return type->kind == TYPE_ANY || type->kind == TYPE_NONE || type->kind == TYPE_CALLABLE;
}

const struct type *shape_expand_any(struct job *job, const struct type *type, bool lifts);

/* A type with no alias at its top, or among the members of its union. */
static inline const struct type *shape_expand(struct job *job, const struct type *type) {
    return shape_is_plain(job, type) ? type : shape_expand_any(job, type, false);
}

static inline const struct type *shape_option(const struct type *type, size_t position) {
    if (type->kind != TYPE_UNION)
        return position ? NULL : type;
    return position < type->items.count ? type->items.items[position] : NULL;
}

/* Loops with `option` as each member of an expanded union, or once for any other type. */
#define EACH_OPTION(option, whole)                                                                 \
    for (size_t option##_at = 0, option##_goes = 1; option##_goes; option##_goes = 0)              \
        /* NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration */                            \
        for (const struct type *option; (option = shape_option(whole, option##_at)); option##_at++)

/* The same as shape_expand(), with each rigid variable replaced by its bound. */
static inline const struct type *shape_upper(struct job *job, const struct type *type) {
    return shape_is_plain(job, type) ? type : shape_expand_any(job, type, true);
}

static inline bool shape_is_rigid(const struct type *type) {
    return type->kind == TYPE_VARIABLE && str_ends_with(type->name, STR("'"));
}

static inline bool shape_is_free(const struct type *type) {
    return type->kind == TYPE_VARIABLE && !shape_is_rigid(type);
}

static inline bool shape_is_unknown(const struct type *type) {
    return type->kind == TYPE_ANY || type->kind == TYPE_OPAQUE || shape_is_free(type);
}

bool shape_is_empty_container(const struct type *type);
bool shape_has_free(const struct type *type);
const struct type *shape_variable(struct arena *arena, const struct type_parameter *parameter);
const struct type *shape_make_rigid(struct job *job, const struct type *type);
const struct type *shape_make_free(struct job *job, const struct type *type);

/* Puts `filler` for the free variables, but for those of a generic callable. */
const struct type *shape_erase(struct job *job, const struct type *type, const struct type *filler);

/* Both give Any for a type that has grown too large to work with. */
const struct type *shape_bounded(const struct type *type);
const struct type *shape_substitute(struct job *job, const struct type *type,
                                    struct substitution substitution);

/* The slow part of shape_unite(). */
const struct type *shape_unite_two(struct job *job, const struct type *a, const struct type *b);

/* The union, without members that others cover. Either may be NULL, for none yet. */
static inline const struct type *shape_unite(struct job *job, const struct type *a,
                                             const struct type *b) {
    return !a ? b : !b || a == b ? a : shape_unite_two(job, a, b);
}

/* The nearest common base, as for the items of a list; the union if that is only `object`. */
const struct type *shape_join(struct job *job, const struct type *a, const struct type *b);

/* What two types say that may each be the true one: their classes, if those are the same, or Any.
 * The first may be NULL. */
const struct type *shape_agree(struct job *job, const struct type *a, const struct type *b);

/* Whether each member of `narrow` is one of `wide`, or of a subclass of one. */
bool shape_covers(struct job *job, const struct type *wide, const struct type *narrow);

/* What remains if None is taken out; Never if nothing does. */
const struct type *shape_without_none(struct job *job, const struct type *type);

/* An instance of a class, with up to two arguments that may be NULL. */
const struct type *shape_instance(struct job *job, struct str fullname, const struct type *first,
                                  const struct type *second);

/* The argument at `position` that a type has as an instance of that class, or NULL if it is none.
 */
const struct type *shape_argument(struct job *job, const struct type *type, struct str fullname,
                                  size_t position);

/* The TYPE_TUPLE that a tuple of fixed length or a named tuple is, or NULL. */
const struct type *shape_tuple(struct job *job, const struct type *type);

extern const struct type shape_bool, shape_bytes, shape_complex, shape_float, shape_int,
    shape_module, shape_object, shape_slice, shape_str;

#endif
