/* What is declared about a definition: its type, signatures, bases and keys. */
#ifndef MCIDX_LOOKUP_DECLARATION_H
#define MCIDX_LOOKUP_DECLARATION_H

#include "lookup/index.h"
#include "model/parameter.h"

struct annotation {
    const char *text; /* NULL if there is none */
    unsigned any_causes;
};

struct parameter {
    struct annotation type;
    const char *name; /* NULL if it is positional-only */
    enum parameter_kind kind;
    bool has_default, is_self;
};

struct signature {
    struct annotation returns;
    const char *type_parameters, *deprecation;
    VEC(struct parameter) parameters;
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
};

/* Never NULL: a module's or a cross_ref's declaration is empty. */
const struct declaration *symbol_declaration(struct index *index, const struct symbol *symbol);

/* A parameter's name; or for a positional-only one, of which mypy keeps none, "_" and its
 * position. */
const char *parameter_label(struct arena *arena, const struct signature *signature,
                            size_t position);

/* The return type as it was written: for an async def, without the Coroutine around it. */
const char *signature_result(struct arena *arena, const struct symbol *function,
                             const struct signature *signature);

#endif
