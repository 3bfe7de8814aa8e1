/* Classes: their ancestors, their type parameters and their members. */
#ifndef MCIDX_SEMANTIC_INFER_NAMES_CLASSES_H
#define MCIDX_SEMANTIC_INFER_NAMES_CLASSES_H

#include "semantic/infer/names/scope.h"

struct class_member {
    struct entity *entity; /* NULL if there is none */
    struct entity *owner;
};

struct constructors {
    struct class_member init, maker; /* __init__ and __new__ */
};

struct lineage {
    struct entities mro; /* itself first */
    struct types bases;  /* only of a class that the index lacks */
    struct type_parameters parameters;
    const struct type *bare;     /* an instance, without arguments */
    const struct type *instance; /* the same, with its own type variables */
    const struct type *tuple;    /* the items of a named tuple, or NULL */
    struct entity *metaclass;    /* NULL for `type` */
    unsigned flags;              /* BINDING_*, with those that are inherited */
    struct constructors constructors;
    unsigned constructors_in; /* the job, by its number, for which those hold */
};

const struct lineage *class_find_lineage(struct job *job, struct entity *class);

static inline const struct lineage *class_lineage(struct job *job, struct entity *class) {
    return class->lineage_asked_in == job->number ? class->lineage : class_find_lineage(job, class);
}

/* An instance without arguments. It asks for no ancestors, so a base may mention its subclass. */
const struct type *class_bare_type(struct job *job, struct entity *class);

/* A class that nobody wrote, for a value that is an instance of both. */
const struct type *class_intersection(struct job *job, const struct type *a, const struct type *b);

/* The class of an instance, a literal or a tuple. NULL for any other type, and for an alias. */
static inline struct entity *class_of_type(struct job *job, const struct type *type) {
    if (type->kind != TYPE_NAMED && type->kind != TYPE_LITERAL && type->kind != TYPE_TUPLE)
        return NULL;
    struct entity *class =
        entity_of_type_name(job, type->kind == TYPE_TUPLE ? STR("builtins.tuple") : type->name);
    return entity_is(class, KIND_CLASS) ? class : NULL;
}

/* The class that a TYPE_CLASS is, or NULL. */
static inline struct entity *class_of_class_type(struct job *job, const struct type *type) {
    return type->kind == TYPE_CLASS ? class_of_type(job, type->inner) : NULL;
}

bool class_inherits(struct job *job, struct entity *class, const struct entity *ancestor);

/* Such a type as an instance of an ancestor, or NULL if it has no such ancestor. */
const struct type *class_view(struct job *job, const struct type *type, struct entity *ancestor);

/* Looks through the MRO; or only through the part that follows `after`, as super() does. */
struct class_member class_find(struct job *job, struct entity *class, struct str name);
struct class_member class_find_after(struct job *job, struct entity *class,
                                     const struct entity *after, struct str name);

/* As class_find(), but it reads no source for a member that the index lacks. */
struct class_member class_find_declared(struct job *job, struct entity *class, struct str name);

/* A key of a TypedDict, which may have the name of one of a dictionary's methods. */
struct class_member class_find_key(struct job *job, struct entity *class, struct str name);

/* The body of a class that the index lacks, or NULL. */
struct scope *class_body(struct job *job, const struct entity *class);

/* As class_find_declared() gives them. */
struct constructors class_find_constructors(struct job *job, struct entity *class);

#endif
