/* Gives each argument of a call its parameter, as Python does. */
#ifndef MCIDX_SEMANTIC_TYPES_ARGUMENTS_H
#define MCIDX_SEMANTIC_TYPES_ARGUMENTS_H

#include "python/syntax.h"
#include "semantic/types/type.h"

enum argument_form { ARGUMENT_PLAIN, ARGUMENT_NAMED, ARGUMENT_SPREAD, ARGUMENT_SPREAD_NAMED };

static inline enum argument_form argument_form_of(const struct syntax *written) {
    return written->kind == SYNTAX_KEYWORD          ? ARGUMENT_NAMED
           : written->kind == SYNTAX_STARRED        ? ARGUMENT_SPREAD
           : written->kind == SYNTAX_DOUBLE_STARRED ? ARGUMENT_SPREAD_NAMED
                                                    : ARGUMENT_PLAIN;
}

enum mismatch {
    MISMATCH_NONE,
    MISMATCH_TOO_MANY,
    MISMATCH_UNKNOWN_KEYWORD,
    MISMATCH_GIVEN_TWICE,
    MISMATCH_MISSING,
};

/* Start it with matcher_begin(), give it the arguments in their order, and end it. */
struct matcher {
    struct type_fields parameters;
    bool *is_given;
    size_t next; /* the parameter for the next positional argument */
    bool spreads, spreads_names;

    enum mismatch mismatch; /* the first that is certain */
    struct str culprit;     /* the keyword or the parameter of that, if it has a name */
    bool is_doubtful;       /* it hangs on what a * or a ** holds */
};

struct matcher matcher_begin(struct arena *arena, struct type_fields parameters);

/* The parameter that takes an argument. NULL if none does, or if it cannot be told which. */
const struct type_field *matcher_take(struct matcher *matcher, enum argument_form form,
                                      struct str keyword);

void matcher_end(struct matcher *matcher);

/* The parameter that a keyword goes to, which may be a **kwargs; or NULL. */
const struct type_field *parameter_for_keyword(struct type_fields parameters, struct str keyword);

#endif
