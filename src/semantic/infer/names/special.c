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

enum special special_of(const char *module, struct str name) {
    if (cstr_equal(module, "typing_extensions") || cstr_equal(module, "mypy_extensions"))
        module = "typing";
    bool has_any = cstr_equal(module, "typing") || cstr_equal(module, "builtins") ||
                   cstr_equal(module, "dataclasses");
    for (size_t i = 0; has_any && i < COUNT_OF(specials); i++)
        if (name.len && specials[i].name[0] == name.data[0] &&
            str_equal(str_from(specials[i].name), name) && cstr_equal(specials[i].module, module))
            return specials[i].special;
    return SPECIAL_NONE;
}

const char *special_alias(const char *module, struct str name) {
    static const struct {
        struct str name;
        const char *class;
    } aliases[] = {
        {STR_INIT("ChainMap"), "collections.ChainMap"},
        {STR_INIT("Counter"), "collections.Counter"},
        {STR_INIT("DefaultDict"), "collections.defaultdict"},
        {STR_INIT("Deque"), "collections.deque"},
        {STR_INIT("Dict"), "builtins.dict"},
        {STR_INIT("FrozenSet"), "builtins.frozenset"},
        {STR_INIT("List"), "builtins.list"},
        {STR_INIT("LiteralString"), "builtins.str"},
        {STR_INIT("OrderedDict"), "collections.OrderedDict"},
        {STR_INIT("Set"), "builtins.set"},
    };
    for (size_t i = 0; cstr_starts_with(module, "typing") && i < COUNT_OF(aliases); i++)
        if (str_equal(aliases[i].name, name))
            return aliases[i].class;
    return NULL;
}
