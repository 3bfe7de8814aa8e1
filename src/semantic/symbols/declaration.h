/* What is declared about a definition: its type, signatures, bases and keys. */
#ifndef MCIDX_SEMANTIC_SYMBOLS_DECLARATION_H
#define MCIDX_SEMANTIC_SYMBOLS_DECLARATION_H

#include "semantic/symbols/index.h"
#include "semantic/types/type.h"

struct annotation {
    const char *text; /* NULL if there is none */
    unsigned any_causes;
};

struct parameter {
    struct annotation type;
    const char *name; /* NULL if it is positional-only */
    enum parameter_kind kind;
    bool has_default, is_self;
    bool has_receiver_type; /* The type is the symbol's: see symbol_callables(). */
};

struct signature {
    struct annotation returns;
    const char *type_parameters, *deprecation;
    VEC(struct parameter) parameters;
    /* What its decorators make of it, before `self` is bound. No text if they leave it alone. */
    struct annotation decorated;
    struct str self_variable; /* what mypy called Self here, if it made the method up */
};

struct base {
    struct annotation type;
    const char *fullname;
};

struct dict_key {
    struct annotation type;
    const char *name;
    bool is_required, is_readonly;
};

struct declaration {
    int64_t id;
    struct annotation type;
    const char *type_parameters, *value, *deprecation;
    VEC(struct signature) signatures;
    VEC(struct base) bases;
    VEC(struct dict_key) keys;
    const char *variances;    /* see symbol_type_parameters() */
    struct annotation setter; /* what a property's setter takes; Any if it is not annotated */
    const char *receiver;     /* the type of a property's `self`, if it has arguments of its own */
    const char *metaclass;    /* also if it is inherited; NULL for plain `type` */
    const char *tuple_type;   /* the items of a named tuple, or of another subclass of a tuple */
};

/* A stored text as a tree, which is parsed only once. NULL is Any. */
const struct type *index_type(struct index *index, const char *text);
struct type_parameters index_type_parameters(struct index *index, const char *text);

/* What a type variable's definition says. Its variance is known only in a class that uses it. */
struct type_parameter symbol_as_type_parameter(struct index *index, const struct symbol *typevar);

/* Never NULL: a module's or a cross_ref's declaration is empty. */
const struct declaration *symbol_declaration(struct index *index, const struct symbol *symbol);

/* A parameter's name; or for a positional-only one, of which mypy keeps none, "_" and its
 * position. */
const char *parameter_label(struct arena *arena, const struct signature *signature,
                            size_t position);

/* The return type as it was written: for an async def, without the Coroutine around it. */
const char *signature_result(struct index *index, const struct symbol *function,
                             const struct signature *signature);

#endif
