/* Works out from a source what the index does not say of a definition. Each of these records
 * nothing, and gives Any where it meets itself. */
#ifndef MCIDX_SEMANTIC_INFER_DERIVE_DERIVE_H
#define MCIDX_SEMANTIC_INFER_DERIVE_DERIVE_H

#include "semantic/infer/names/classes.h"

/* As declared_type() and declared_as_type(), for an entity without a symbol. */
const struct type *derive_type(struct job *job, struct entity *entity);
const struct type *derive_as_type(struct job *job, struct entity *entity);

/* The definition that a value is, if it is a dotted name; or NULL, which `value` may be too. */
struct entity *derive_named(struct job *job, struct scope *scope, const struct syntax *value);

/* What a call gives, if the function has neither a result's annotation nor a decorator. */
const struct type *derive_result(struct job *job, struct entity *function);

/* The same, by walking its body in this job. */
const struct type *derive_result_in_source(struct job *job, struct entity *function);

/* What a FUNCTION says that it returns, or else is seen to, before its decorators. */
const struct type *derive_returned(struct job *job, const struct site *function);

/* What a call of a FUNCTION gives, if its body gives `result`. */
const struct type *derive_as_called(struct job *job, const struct syntax *function,
                                    const struct type *result);

/* The bases as they are written. Sets the parameters, flags, tuple and metaclass that they give. */
struct types derive_bases(struct job *job, struct entity *class, struct lineage *lineage);

#endif
