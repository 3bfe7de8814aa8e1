#include "semantic/infer/names/decorators.h"

static const struct syntax *last_name_of(const struct syntax *decorator) {
    if (decorator->kind == SYNTAX_CALL)
        decorator = decorator->child[0];
    bool is_named = decorator->kind == SYNTAX_NAME || decorator->kind == SYNTAX_ATTRIBUTE;
    return is_named ? decorator : NULL;
}

static const struct marker {
    struct str name;
    unsigned flags;
    bool makes_property;
} markers[] = {
    {STR_INIT("abstractmethod"), BINDING_ABSTRACT},
    {STR_INIT("abstractproperty"), BINDING_ABSTRACT, true},
    {STR_INIT("cached_property"), 0, true},
    {STR_INIT("classmethod"), BINDING_CLASS_METHOD},
    {STR_INIT("dataclass"), BINDING_DATACLASS},
    {STR_INIT("final"), BINDING_FINAL},
    {STR_INIT("overload")},
    {STR_INIT("override")},
    {STR_INIT("property"), 0, true},
    {STR_INIT("runtime_checkable"), BINDING_RUNTIME_CHECKABLE},
    {STR_INIT("staticmethod"), BINDING_STATIC},
};

static const struct marker *marker_of(const struct syntax *decorator) {
    const struct syntax *named = last_name_of(decorator);
    for (size_t i = 0; named && i < COUNT_OF(markers); i++)
        if (str_equal(named->name, markers[i].name))
            return &markers[i];
    return NULL;
}

bool decorator_is_marker(const struct syntax *decorator) {
    return marker_of(decorator);
}

unsigned definition_flags(const struct syntax *definition) {
    unsigned flags = definition->flags & SYNTAX_IS_ASYNC ? BINDING_ASYNC : 0;
    SYNTAX_EACH (decorator, definition->child[FUNCTION_DECORATORS]) {
        const struct marker *marker = marker_of(decorator);
        flags |= marker ? marker->flags : 0;
    }
    if (str_equal(definition->name, STR("__init_subclass__")) ||
        str_equal(definition->name, STR("__class_getitem__")))
        flags |= BINDING_CLASS_METHOD;
    return flags;
}

enum kind definition_method_kind(const struct syntax *method) {
    SYNTAX_EACH (decorator, method->child[FUNCTION_DECORATORS]) {
        const struct marker *marker = marker_of(decorator);
        if (marker && marker->makes_property)
            return KIND_PROPERTY;
    }
    return KIND_METHOD;
}
