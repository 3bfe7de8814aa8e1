/* Judges whether every value of one type is a value of another. */
#ifndef MCIDX_SEMANTIC_TYPING_SUBTYPE_H
#define MCIDX_SEMANTIC_TYPING_SUBTYPE_H

#include "semantic/types/verdict.h"
#include "semantic/typing/normal_form.h"

/* The types are as the type context's index has them, or normal forms.
 *
 * All is of Any, and whether Any is of something else is undecided. So is all about a type variable
 * without a bound as its `inner`. A callable is of another if it takes every call that the other
 * does, whatever its positional parameters are called. Where only invariance is in the way, as from
 * list[bool] to list[int], the verdict is undecided. */
enum verdict subtype_judge(struct type_context *type_context, const struct type *narrow,
                           const struct type *wide);

/* The normal forms that make a normal form up: a union's members, or the literals of a bool or an
 * enum. A variable has those of its bound, and any other has none. */
struct types subtype_cases(struct type_context *type_context, const struct type *normal_form);

#endif
