#include "semantic/infer/names/special.h"

static const struct {
    const char *module, *name;
    enum special special;
} specials[] = {
    {"builtins", "callable", SPECIAL_IS_CALLABLE},
    {"builtins", "delattr", SPECIAL_GETATTR},
    {"builtins", "getattr", SPECIAL_GETATTR},
    {"builtins", "hasattr", SPECIAL_GETATTR},
    {"builtins", "isinstance", SPECIAL_ISINSTANCE},
    {"builtins", "issubclass", SPECIAL_ISSUBCLASS},
    {"builtins", "object", SPECIAL_OBJECT},
    {"builtins", "setattr", SPECIAL_GETATTR},
    {"builtins", "super", SPECIAL_SUPER},
    {"builtins", "tuple", SPECIAL_TUPLE},
    {"builtins", "type", SPECIAL_TYPE},
    {"dataclasses", "InitVar", SPECIAL_QUALIFIER},
    {"dataclasses", "replace", SPECIAL_REPLACE},
    {"typing", "Annotated", SPECIAL_ANNOTATED},
    {"typing", "Any", SPECIAL_ANY},
    {"typing", "Callable", SPECIAL_CALLABLE},
    {"typing", "ClassVar", SPECIAL_QUALIFIER},
    {"typing", "Concatenate", SPECIAL_CONCATENATE},
    {"typing", "Final", SPECIAL_QUALIFIER},
    {"typing", "Generic", SPECIAL_GENERIC},
    {"typing", "Literal", SPECIAL_LITERAL},
    {"typing", "NamedTuple", SPECIAL_NAMED_TUPLE},
    {"typing", "Never", SPECIAL_NEVER},
    {"typing", "NewType", SPECIAL_NEW_TYPE},
    {"typing", "NoReturn", SPECIAL_NEVER},
    {"typing", "NotRequired", SPECIAL_QUALIFIER},
    {"typing", "Optional", SPECIAL_OPTIONAL},
    {"typing", "ParamSpec", SPECIAL_TYPE_VARIABLE},
    {"typing", "Protocol", SPECIAL_PROTOCOL},
    {"typing", "ReadOnly", SPECIAL_QUALIFIER},
    {"typing", "Required", SPECIAL_QUALIFIER},
    {"typing", "Self", SPECIAL_SELF},
    {"typing", "Tuple", SPECIAL_TUPLE},
    {"typing", "Type", SPECIAL_TYPE},
    {"typing", "TypeAlias", SPECIAL_TYPE_ALIAS},
    {"typing", "TypeGuard", SPECIAL_TYPE_GUARD},
    {"typing", "TypeIs", SPECIAL_TYPE_IS},
    {"typing", "TypeVar", SPECIAL_TYPE_VARIABLE},
    {"typing", "TypeVarTuple", SPECIAL_TYPE_VARIABLE},
    {"typing", "TypedDict", SPECIAL_TYPED_DICT},
    {"typing", "Union", SPECIAL_UNION},
    {"typing", "Unpack", SPECIAL_UNPACK},
    {"typing", "cast", SPECIAL_CAST},
};

enum special special_of(const struct symbol *symbol) {
    const char *module = symbol->module->name;
    if (symbol->module->origin == ORIGIN_PROJECT || symbol_is_member(symbol))
        return SPECIAL_NONE;
    if (cstr_equal(module, "typing_extensions") || cstr_equal(module, "mypy_extensions"))
        module = "typing";
    for (size_t i = 0; i < COUNT_OF(specials); i++)
        if (cstr_equal(specials[i].name, symbol->qualname) &&
            cstr_equal(specials[i].module, module))
            return specials[i].special;
    return SPECIAL_NONE;
}
