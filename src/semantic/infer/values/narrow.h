/* What a test or an assignment leaves of a type. Never means that it cannot come out that way. */
#ifndef MCIDX_SEMANTIC_INFER_VALUES_NARROW_H
#define MCIDX_SEMANTIC_INFER_VALUES_NARROW_H

#include "semantic/infer/values/shape.h"

struct narrowing {
    const struct type *yes, *no;
};

/* The instances that the second argument of isinstance() stands for. Any is among them if there
 * may be others. */
const struct type *narrow_instances_of(struct job *job, const struct type *classes);

struct narrowing narrow_to_instances(struct job *job, const struct type *type,
                                     const struct type *instances);
struct narrowing narrow_to_subclasses(struct job *job, const struct type *type,
                                      const struct type *instances);
struct narrowing narrow_to_none(struct job *job, const struct type *type);
struct narrowing narrow_to_truth(struct job *job, const struct type *type);

struct narrowing narrow_to_member(struct job *job, const struct type *type, struct str name);

/* By whether a value, or its attribute `tag` if that has a value, is a TYPE_LITERAL. */
struct narrowing narrow_to_literal(struct job *job, const struct type *type, struct str tag,
                                   const struct type *literal);

/* What a variable of the declared type holds after an assignment. */
const struct type *narrow_on_assignment(struct job *job, const struct type *declared,
                                        const struct type *assigned);

#endif
