/* What a data record says, whichever encoding and mypy release wrote it.
 *
 * Both decoders fill these structs, as cache/model/layout.c directs, and only rows/ knows what they
 * mean. Everything lives in the decoder's arena or points into the record's bytes. A record may
 * leave any member empty, and lists that should run in parallel may differ in length. */
#ifndef MCIDX_CACHE_MODEL_MODEL_H
#define MCIDX_CACHE_MODEL_MODEL_H

#include "cache/model/literal.h"

#include <stdint.h>

enum object_class {
    NODE_FILE,
    NODE_SYMBOL,
    NODE_CLASS,
    NODE_CLASS_DEF,
    NODE_FUNCTION,
    NODE_DECORATOR,
    NODE_OVERLOADS,
    NODE_VARIABLE,
    NODE_ALIAS,
    NODE_TYPE_VAR,
    NODE_PARAM_SPEC,
    NODE_TYPE_VAR_TUPLE,

    MYPY_INSTANCE,
    MYPY_ALIAS,
    MYPY_VAR,
    MYPY_PARAM_SPEC,
    MYPY_VAR_TUPLE,
    MYPY_UNBOUND,
    MYPY_UNPACK,
    MYPY_ANY,
    MYPY_NEVER,
    MYPY_NONE,
    MYPY_DELETED,
    MYPY_CALLABLE,
    MYPY_OVERLOADED,
    MYPY_TUPLE,
    MYPY_TYPED_DICT,
    MYPY_LITERAL,
    MYPY_UNION,
    MYPY_TYPE,
    MYPY_PARAMETERS,

    FIRST_TYPE = MYPY_INSTANCE,
};

/* The flags that we keep, of any object. */
enum {
    IS_HIDDEN = 1 << 0,
    IS_NOT_EXPORTED = 1 << 1,
    IS_SET_ON_SELF = 1 << 2,
    IS_PLUGIN_GENERATED = 1 << 3,
    IS_STUB = 1 << 4,
    IS_PROPERTY = 1 << 5,
    IS_SETTABLE = 1 << 6,
    IS_CLASS_METHOD = 1 << 7,
    IS_STATIC = 1 << 8,
    IS_FINAL = 1 << 9,
    IS_ABSTRACT = 1 << 10,
    IS_ASYNC = 1 << 11,
    IS_CLASS_VARIABLE = 1 << 12,
    IS_INFERRED = 1 << 13,
    IS_FOREIGN = 1 << 14, /* a Var that stands for an import with nothing to link to */
    IS_ENUM = 1 << 15,
    IS_PROTOCOL = 1 << 16,
    IS_NAMED_TUPLE = 1 << 17,
    IS_NEW_TYPE = 1 << 18,
    IS_TYPE_FORM = 1 << 19,
    HAS_UNKNOWN_BASE = 1 << 20,
    HAS_NO_ARGUMENTS = 1 << 21,
    HAS_ELLIPSIS = 1 << 22,
    HAS_UNPACKED_KEYWORDS = 1 << 23,
    HAS_VALUE = 1 << 24,
    IS_RUNTIME_CHECKABLE = 1 << 25,
    IS_DATACLASS = 1 << 26,
    IS_FROZEN = 1 << 27,
    IS_TRANSFORMER = 1 << 28,
};

/* mypy's numbers. */
enum argument_kind {
    ARGUMENT_POSITIONAL,
    ARGUMENT_OPTIONAL,
    ARGUMENT_STAR,
    ARGUMENT_KEYWORD,
    ARGUMENT_DOUBLE_STAR,
    ARGUMENT_OPTIONAL_KEYWORD,
};

enum any_kind {
    ANY_UNANNOTATED = 1,
    ANY_EXPLICIT,
    ANY_FROM_UNIMPORTED_TYPE,
    ANY_FROM_OMITTED_GENERICS,
    ANY_FROM_ERROR,
    ANY_SPECIAL_FORM,
    ANY_FROM_ANOTHER_ANY,
};

enum { FLAVOR_ARGS = 1, FLAVOR_KWARGS = 2, STATUS_ABSTRACT = 1 };

struct str_list {
    struct str *items;
    size_t count;
};

struct int_list {
    int64_t *items;
    size_t count;
};

/* Lists of objects hold no NULL. */
struct mypy_types {
    struct mypy_type **items;
    size_t count;
};

struct node_list {
    struct node **items;
    size_t count;
};

/* The first member of a type and of a node. */
struct object {
    enum object_class class;
    unsigned flags;
};

struct mypy_type {
    struct object head;
    struct str name;             /* the class or alias referred to; a type variable's own name;
                                    the import that an Any stands for */
    struct mypy_types items;     /* arguments, members, parameter types, or a TypedDict's values */
    struct str_list names;       /* parameter names, or a TypedDict's keys */
    struct int_list kinds;       /* enum argument_kind */
    struct mypy_types variables; /* a callable's type variables; a type variable's constraints */
    struct mypy_type *inner; /* what is returned, wrapped or a bound; an Any's source; an instance's
                           known value */
    struct mypy_type *fallback;
    struct mypy_type *type_guard, *type_is;
    struct str_list required_keys, readonly_keys;
    struct literal value;
    int64_t number; /* enum any_kind, a ParamSpec's flavor, or a type variable's variance */
};

struct node {
    struct object head;
    struct str name;           /* a symbol's key; a file's module name */
    struct str target;         /* a symbol's cross_ref; a file's path */
    struct node *inner;        /* a symbol's node, a decorator's function, a class's ClassDef */
    struct node *variable;     /* a decorator's result */
    struct node_list children; /* a table's symbols, or overloads */
    struct mypy_type *type;    /* also an alias's target, a bound, and a class's TypedDict */
    struct mypy_type *metaclass, *metaclass_in_use, *tuple;
    struct mypy_types types; /* bases, type parameters or constraints */
    struct str_list names;   /* parameter names, or the MRO */
    struct int_list kinds;   /* enum argument_kind */
    struct str deprecation;
    struct literal value;
    int64_t abstract_status;
};

#endif
