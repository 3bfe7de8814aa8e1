/* What Python's operators and statements make of values. All give Any for what they cannot tell. */
#ifndef MCIDX_SEMANTIC_INFER_VALUES_OPERATION_H
#define MCIDX_SEMANTIC_INFER_VALUES_OPERATION_H

#include "semantic/infer/values/invoke.h"

const struct type *operation_iterate(struct job *job, const struct type *iterable, bool is_async);
const struct type *operation_await(struct job *job, const struct type *awaitable);
const struct type *operation_enter(struct job *job, const struct type *manager, bool is_async);

/* Whether a context manager says that it may swallow an exception. */
bool operation_swallows(struct job *job, const struct type *manager, bool is_async);

struct str operation_unary_method(enum syntax_operator op);
const struct type *operation_unary(struct job *job, enum syntax_operator op,
                                   const struct type *operand);
const struct type *operation_binary(struct job *job, enum syntax_operator op, struct argument left,
                                    struct argument right, bool is_in_place);
const struct type *operation_subscript(struct job *job, const struct type *container,
                                       struct argument index);

/* What target number `position` of `count` gets from unpacking. `star` is the position of the
 * starred target, which gets a list, or `count` if there is none. */
const struct type *operation_unpack(struct job *job, const struct type *whole, size_t position,
                                    size_t count, size_t star);

#endif
