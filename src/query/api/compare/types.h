/* Compares two versions of a type, and of the type variables that it may hold. */
#ifndef MCIDX_QUERY_API_COMPARE_TYPES_H
#define MCIDX_QUERY_API_COMPARE_TYPES_H

#include "query/api/compare/comparison.h"

/* What flows in from users may only widen, and what flows out to them may only narrow. */
enum flow { FLOWS_IN, FLOWS_OUT, FLOWS_BOTH_WAYS };

/* The two versions of a type, each as its side has it. */
struct type_pair {
    const struct type *older, *newer;
    enum flow flow;
};

struct type_verdict {
    const char *how; /* "widened", "narrowed" or "changed"; NULL if they mean the same */
    enum verdict breaks;
};

const struct type *types_old_normal_form(struct comparison *comparison, const struct pair *pair,
                                         const struct type *type);
const struct type *types_new_normal_form(struct comparison *comparison, const struct pair *pair,
                                         const struct type *type);

struct type_verdict types_judge(struct comparison *comparison, const struct pair *pair,
                                struct type_pair types);

/* Completes a change whose `detail` is a subject, such as "return type". Returns false if the types
 * mean the same. Either way it notes the private classes that users meet in them. */
bool types_describe(struct comparison *comparison, const struct pair *pair, struct type_pair types,
                    struct change *change);

/* The same, and adds the change. */
void types_compare(struct comparison *comparison, const struct pair *pair, struct type_pair types,
                   struct change change);

/* What a type variable may stand for. */
const struct type *types_bound(struct arena *arena, const struct type_parameter *variable);

/* Makes an old variable stand for itself in a scope, with its bound unless that is NULL. */
const struct type *types_fix_variable(struct comparison *comparison, struct substitution *scope,
                                      struct str name, const struct type *bound);

/* Gives a pair of classes or aliases its scopes, and adds any change in its type parameters. */
void types_enter_generic(struct comparison *comparison, struct pair *pair);

#endif
