/* The one tree for Python's types. rows/ makes it from mypy's records, the index stores it as text
 * (semantic/types/text.h), and inference and diff work on it. It holds names, and knows no index.
 *
 * Trees live in an arena, never change once they are made, and may share parts. */
#ifndef MCIDX_SEMANTIC_TYPES_TYPE_H
#define MCIDX_SEMANTIC_TYPES_TYPE_H

#include "base/vec.h"
#include "python/parameter.h"

#include <stdint.h>

enum type_kind {
    TYPE_ANY,
    TYPE_NONE,
    TYPE_NEVER,
    TYPE_NAMED,     /* a class or alias `name`, with arguments as `items`. tuple[int, ...] is
                       builtins.tuple with one. */
    TYPE_VARIABLE,  /* a type variable or ParamSpec `name`; typing.Self is one named Self */
    TYPE_SPEC_ARGS, /* P.args, where P is `name` */
    TYPE_SPEC_KWARGS,
    TYPE_TUPLE,      /* of exactly these `items`, any of which may be a TYPE_UNPACK */
    TYPE_UNION,      /* of its `items` */
    TYPE_LITERAL,    /* of the class `name`: `value` as Python prints it, or an enum's member */
    TYPE_CLASS,      /* type[inner] */
    TYPE_FORM,       /* TypeForm[inner] */
    TYPE_CALLABLE,   /* takes `fields`, and returns `inner` */
    TYPE_PARAMETERS, /* `fields`, as the argument for a ParamSpec */
    TYPE_OVERLOADED, /* `items` are callables */
    TYPE_DICT,       /* a TypedDict with no name: each of `fields` has a key, as Python prints it */
    TYPE_UNPACK,     /* *inner */
    TYPE_KEYWORDS,   /* Unpack[inner], the type of a **kwargs whose keys are a TypedDict's */
    TYPE_GUARD,      /* TypeGuard[inner] */
    TYPE_IS,         /* TypeIs[inner] */
    TYPE_OPAQUE,     /* text that could not be read, as `value` */
};

struct types {
    VEC_OF(const struct type *);
};

/* A callable's parameter, or a key of a TypedDict. */
struct type_field {
    struct str name; /* no value if it has none */
    const struct type *type;
    enum parameter_kind kind;
    bool has_default;
};

struct type_fields {
    VEC_OF(struct type_field);
};

/* Parameters that end in a ParamSpec have two last fields, *P.args and **P.kwargs. Those that end
 * in "..." have *Any and **Any, and `has_ellipsis`. */
struct type {
    enum type_kind kind;
    bool has_ellipsis;
    struct str name; /* a fullname, such as builtins.int, or a variable's own name */
    struct str value;
    const struct type *inner;
    struct types items;
    struct type_fields fields;
};

extern const struct type type_any, type_none, type_never;

struct type *type_new(struct arena *arena, enum type_kind kind);
struct type *type_named(struct arena *arena, struct str fullname, struct types arguments);
struct type *type_variable(struct arena *arena, struct str name);
struct type *type_wrapping(struct arena *arena, enum type_kind kind, const struct type *inner);

/* Flattens unions, and drops repeats and Never. One member is itself, and none is Never. */
const struct type *type_union(struct arena *arena, struct types members);

/* Ends parameters in a ParamSpec, or in "..." if `spec` has no value. */
void type_add_open_end(struct arena *arena, struct type *parameters, struct str spec);

/* Whether the last two fields stand for "..." or for a ParamSpec. */
bool type_has_open_end(const struct type *parameters);

static inline bool type_is_named(const struct type *type, struct str fullname) {
    return type->kind == TYPE_NAMED && str_equal(type->name, fullname);
}

static inline bool type_is_function(const struct type *type) {
    return type->kind == TYPE_CALLABLE || type->kind == TYPE_OVERLOADED;
}

/* Both go by how the types are written: the order of a union counts, and an alias is a name. */
bool type_equal(const struct type *a, const struct type *b);
uint64_t type_digest(const struct type *type);

/* Rebuilds a type from `change` of each of its direct parts. Returns `type` if none changed. */
const struct type *type_map(struct arena *arena, const struct type *type,
                            const struct type *(*change)(void *context, const struct type *part),
                            void *context);

enum variable_kind { VARIABLE_PLAIN, VARIABLE_TUPLE, VARIABLE_SPEC };

/* mypy's numbers. The last is for what mypy did not infer, or an index did not store. */
enum variance { INVARIANT, COVARIANT, CONTRAVARIANT, VARIANCE_UNKNOWN };

/* What a generic class, function or alias declares: T, *Ts or **P. */
struct type_parameter {
    struct str name;
    enum variable_kind kind;
    enum variance variance;
    const struct type *bound; /* NULL for object */
    struct types constraints;
};

struct type_parameters {
    VEC_OF(struct type_parameter);
};

/* Whether a *Ts is among them, so that arguments do not line up with them. */
bool type_parameters_are_variadic(struct type_parameters parameters);

#endif
