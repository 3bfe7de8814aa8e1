/* What `value.name` finds, and the type that it has there. */
#ifndef MCIDX_SEMANTIC_INFER_VALUES_ACCESS_H
#define MCIDX_SEMANTIC_INFER_VALUES_ACCESS_H

#include "semantic/infer/values/shape.h"

struct access_target {
    struct class_member member; /* a module's has no owner */
    struct entity *class;       /* that it was looked up on */
};

struct access {
    VEC(struct access_target) targets;
    bool is_open; /* it may also be something else */
    struct object object;
    const char *imported_as; /* for the walk, if there is no target: see name_by_import() */
};

struct access access_member(struct job *job, struct object receiver, struct str name);

/* super().name in a method of `class`, whose first argument is of type `receiver`. */
struct access access_super(struct job *job, struct entity *class, const struct type *receiver,
                           struct str name);

/* Only the type, of what Python itself would look up on a value's class. NULL if there is no such
 * member. `type` is no union. */
const struct type *access_type(struct job *job, const struct type *type, struct str name);

/* A member's type on a receiver of the class that `instance` is of, before `self` is bound. */
const struct type *access_unbound(struct job *job, struct class_member member,
                                  const struct type *instance);

/* A class, a function or None as an instance of its own class. Other types stay. */
const struct type *access_instance(struct job *job, const struct type *type);

#endif
