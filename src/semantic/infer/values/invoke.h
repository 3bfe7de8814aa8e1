/* What a call gives: it chooses the overload, and solves the type variables. */
#ifndef MCIDX_SEMANTIC_INFER_VALUES_INVOKE_H
#define MCIDX_SEMANTIC_INFER_VALUES_INVOKE_H

#include "semantic/infer/values/shape.h"
#include "semantic/types/arguments.h"

struct argument {
    enum argument_form kind;
    struct str keyword;
    const struct syntax *node; /* of the value; NULL if Python itself passes it */
    struct object object;      /* has no type while it is a lambda that has not been walked */
};

struct invocation {
    VEC(struct argument) arguments;
    /* Gives the type of a lambda, whose parameters are those of `wanted` if that is a callable. */
    const struct type *(*walk_lambda)(void *context, const struct syntax *lambda,
                                      const struct type *wanted);
    void *context;
    const struct type *rivals; /* set to the results of other overloads that fit just as well */
};

/* A type guard's result is still its TYPE_GUARD or TYPE_IS. Some lambdas may stay unwalked. */
const struct type *invoke(struct job *job, const struct type *callee, struct invocation *call);

/* Whether what a call gives or proves may depend on its arguments. */
bool invoke_needs_arguments(struct job *job, const struct type *callee);

/* Calls a special method of a type that is no union, with up to two arguments that may be NULL.
 * Gives NULL if there is no such method. */
const struct type *invoke_method(struct job *job, const struct type *type, struct str name,
                                 const struct type *first, const struct type *second);

/* The same with one argument. Also gives NULL if the method does not take it. */
const struct type *invoke_operator(struct job *job, const struct type *type, struct str name,
                                   struct argument operand);

/* For each argument, the type that a function's parameter for it has; of overloads, the union.
 * NULL where there is none. With `has_receiver`, the first parameter is taken already. */
const struct type **invoke_wanted(struct job *job, const struct type *function,
                                  const struct invocation *call, bool has_receiver);

/* What a function is passed at a position when it is called as a `wanted`, which may be NULL. Gives
 * NULL if that does not say. */
const struct type *invoke_passes(struct job *job, const struct type *wanted, size_t position);

/* The __init__ or __new__ whose parameters a class takes. */
struct class_member constructor_of(struct job *job, struct entity *class);

/* The type of a plain argument. NULL if there is none there, or it is a lambda not yet walked. */
static inline const struct type *argument_type_at(const struct invocation *call, size_t position) {
    bool is_there =
        position < call->arguments.count && call->arguments.items[position].kind == ARGUMENT_PLAIN;
    return is_there ? call->arguments.items[position].object.type : NULL;
}

/* The TYPE_LITERAL that an argument is written as, or NULL. */
const struct type *argument_literal(struct job *job, const struct argument *argument);

#endif
