/* How the parameters of one callable take the calls that were written for another. It goes by
 * their names, kinds and order, and leaves their types to subtype.h. */
#ifndef MCIDX_SEMANTIC_TYPING_SIGNATURE_H
#define MCIDX_SEMANTIC_TYPING_SIGNATURE_H

#include "semantic/symbols/typing.h"

static inline bool signature_is_positional(const struct type_field *field) {
    return field->kind <= PARAMETER_POSITIONAL;
}

static inline bool signature_is_variadic(const struct type_field *field) {
    return field->kind == PARAMETER_VAR_POSITIONAL || field->kind == PARAMETER_VAR_KEYWORD;
}

/* The first parameter of a kind, or NULL. */
const struct type_field *signature_field(const struct type *callable, enum parameter_kind kind);

/* Whether it is nothing but (*args, **kwargs), of types that rule next to nothing out. */
bool signature_takes_anything(const struct type *callable);

/* Puts the keys of `**kwargs: Unpack[Options]` in its place, as keyword-only parameters. */
const struct type *signature_spread(struct index *index, const struct type *callable);

enum shift_kind {
    SHIFT_NONE,     /* the two stand for each other; any shift between them comes as well */
    SHIFT_REMOVED,  /* only `older` is set */
    SHIFT_ABSORBED, /* `newer` is the *args or **kwargs that now gets the argument */
    SHIFT_ADDED,    /* only `newer` is set, here and in the next */
    SHIFT_ADDED_REQUIRED,
    SHIFT_INSERTED,    /* before `older`, so that one and those after it move back */
    SHIFT_BEFORE_STAR, /* it gets what was meant for `older`, which is *args */
    SHIFT_RENAMED,
    SHIFT_MOVED, /* past another, and not only because one was removed or inserted */
    SHIFT_KEYWORD_ONLY,
    SHIFT_POSITIONAL_ONLY,
    SHIFT_EITHER_WAY,
    SHIFT_REQUIRED,
    SHIFT_OPTIONAL,
};

struct shift {
    enum shift_kind kind;
    const struct type_field *older, *newer;
};

struct shifts {
    VEC_OF(struct shift);
};

/* In the order of the old parameters, and then of those that are new. */
struct shifts signature_shifts(struct arena *arena, const struct type *older,
                               const struct type *newer);

/* Whether some call that fitted the old parameters now fails, or passes a value to another. */
bool shift_breaks_calls(enum shift_kind kind);

#endif
