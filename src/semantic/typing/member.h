/* A function, a variable or a member as a caller meets it, however it is written: after decorators
 * and descriptors, with `self` bound, and through `property(get, set)` or `alias = method`.
 * Results live in the index. */
#ifndef MCIDX_SEMANTIC_TYPING_MEMBER_H
#define MCIDX_SEMANTIC_TYPING_MEMBER_H

#include "semantic/symbols/typing.h"

/* Start from {index}. */
struct viewpoint {
    struct index *index;
    /* What a member is reached through. If NULL, its own class with that class's variables. */
    const struct type *instance;
    /* These are for a comparison with a side that does not know as much. */
    bool ignores_details; /* what format 1 did not store */
    bool ignores_sources;
};

/* A decorator may give Any, or a callable that takes anything. The signature that is written then
 * stands in. */
enum trust {
    TRUST_DECLARED,
    TRUST_LIKELY, /* the decorator gives a function, and those mostly pass their arguments on */
    TRUST_GUESSED /* it gives an object with a __call__ of its own */
};

struct call_form {
    const struct type *callable;      /* a TYPE_CALLABLE without `self`. An async def returns its
                                         Coroutine, annotated or not. */
    const struct type *receiver;      /* the type of `self`, if that says more than its class */
    struct type_parameters variables; /* as the def declares them */
    enum trust trust;
    /* The def whose parameters these are, after the first `bound` of them. NULL if there is none.
     */
    const struct symbol *function;
    size_t overload, bound;
};

struct call_forms {
    VEC_OF(struct call_form);
};

enum binds { BINDS_NOTHING, BINDS_INSTANCE, BINDS_CLASS };

struct member {
    /* KIND_FUNCTION or KIND_METHOD for a function under any name, KIND_PROPERTY for any descriptor
     * that gives a value, and otherwise the definition's. */
    enum kind kind;
    const struct type *type;     /* what reading it gives */
    const struct type *setter;   /* what may be assigned to it; NULL if nothing may */
    const struct type *receiver; /* of a property, as in struct call_form */
    struct call_forms calls;     /* one for each overload; none unless it is known to be callable */
    enum binds binds;
    bool has_own_setter; /* `setter` is declared, and does not just follow from `type` */
    bool is_opaque;      /* a property whose getter is not known */
    bool hides_setter;   /* nor is it known whether it has a setter */
    /* The two halves of `property(get, set)`, or the def behind `alias = method`. Else NULL. */
    const struct symbol *source, *setter_source;
};

/* `definition` is neither a link nor a module. A class has the calls of its constructor. */
struct member member_view(const struct viewpoint *view, const struct symbol *definition);

/* The __init__ or __new__ that says what a call of the class takes. It may be object's __init__,
 * and is NULL if an unknown base may have it. */
const struct symbol *member_constructor(struct index *index, const struct symbol *class);

/* Whether an entry is one of an enum's values. mypy types it by what is assigned. */
bool member_is_enumerated(struct index *index, const struct symbol *entry);

#endif
