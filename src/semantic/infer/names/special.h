/* Definitions that mean more than their declarations say. */
#ifndef MCIDX_SEMANTIC_INFER_NAMES_SPECIAL_H
#define MCIDX_SEMANTIC_INFER_NAMES_SPECIAL_H

#include "semantic/symbols/index.h"

enum special {
    SPECIAL_NONE,

    SPECIAL_ANNOTATED,
    SPECIAL_ANY,
    SPECIAL_CALLABLE,
    SPECIAL_CONCATENATE,
    SPECIAL_GENERIC,
    SPECIAL_LITERAL,
    SPECIAL_NEVER,
    SPECIAL_OPTIONAL,
    SPECIAL_PROTOCOL,
    SPECIAL_QUALIFIER, /* such as Final[...] */
    SPECIAL_SELF,
    SPECIAL_TUPLE,
    SPECIAL_TYPE,
    SPECIAL_TYPE_ALIAS,
    SPECIAL_TYPE_GUARD,
    SPECIAL_TYPE_IS,
    SPECIAL_TYPED_DICT,
    SPECIAL_UNION,
    SPECIAL_UNPACK,
    SPECIAL_LAST_FORM = SPECIAL_UNPACK,

    SPECIAL_CAST,
    SPECIAL_GETATTR, /* also hasattr, setattr and delattr */
    SPECIAL_IS_CALLABLE,
    SPECIAL_ISINSTANCE,
    SPECIAL_ISSUBCLASS,
    SPECIAL_NAMED_TUPLE,
    SPECIAL_NEW_TYPE,
    SPECIAL_OBJECT,
    SPECIAL_REPLACE,
    SPECIAL_SUPER,
    SPECIAL_TYPE_VARIABLE,
};

/* Both are for a definition at the top of a library's module. */
enum special special_of(const char *module, struct str name);

/* The class that typing.List and its like stand for, which their stubs do not say; or NULL. */
const char *special_alias(const char *module, struct str name);

#endif
