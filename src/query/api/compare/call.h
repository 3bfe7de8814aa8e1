/* Compares one old signature with one new one. */
#ifndef MCIDX_QUERY_API_COMPARE_CALL_H
#define MCIDX_QUERY_API_COMPARE_CALL_H

#include "query/api/compare/types.h"
#include "semantic/typing/signature.h"

/* How a new signature takes the calls of an old one. */
struct call_fit {
    struct pair pair; /* its scopes hold the variables of both signatures as well */
    const struct call_form *older, *newer;
    struct shifts shifts;
    enum verdict *breaks; /* for each shift */
    enum verdict takes_calls;
};

/* Spreads unpacked keywords, and drops the names of what Python only ever passes by position. */
struct call_forms call_prepare(struct index *index, const struct symbol *definition,
                               struct call_forms forms);

/* Both forms are prepared. This reports nothing. */
struct call_fit call_fit(struct comparison *comparison, const struct pair *pair,
                         const struct call_form *older, const struct call_form *newer);

/* Describes a fit's shift of this number. Returns false if nothing changed in it. */
bool call_describe_shift(struct comparison *comparison, const struct call_fit *fit, size_t number,
                         struct change *change);

/* Adds a change in the type of `self`. Either type is NULL if it asks for no more than its class.
 */
void call_compare_receivers(struct comparison *comparison, const struct pair *pair,
                            struct type_pair types, enum touch touch);

/* Adds the changes in defaults, in `self`, and in the bounds of type variables. */
void call_compare_rest(struct comparison *comparison, const struct call_fit *fit);

/* Adds the changes in the result. `result` is the new one, in the scope of `fit`. */
void call_compare_result(struct comparison *comparison, const struct call_fit *fit,
                         const struct type *result);

#endif
