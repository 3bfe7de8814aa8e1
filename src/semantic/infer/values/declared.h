/* The types that definitions have. */
#ifndef MCIDX_SEMANTIC_INFER_VALUES_DECLARED_H
#define MCIDX_SEMANTIC_INFER_VALUES_DECLARED_H

#include "semantic/infer/values/shape.h"

/* The type of its value, after decorators. A member's is in its class's type variables, and a
 * method still has `self`, which is Any unless it is annotated with more than the class. */
const struct type *declared_type(struct job *job, struct entity *entity);

/* What it stands for in an annotation; Any if it is no type. */
const struct type *declared_as_type(struct job *job, struct entity *entity);

/* The type of a TypedDict's key, or NULL. */
const struct type *declared_key(struct job *job, const struct type *dict, struct str key);

/* Whether the index has a function without a result, or a variable without a type. */
bool declared_is_untyped(struct job *job, struct entity *entity);

static inline struct object declared_object(struct job *job, struct entity *entity) {
    return (struct object){entity ? declared_type(job, entity) : &type_any, entity};
}

#endif
