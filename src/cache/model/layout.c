#include "cache/model/layout.h"

#define ITEMS(array) array, COUNT_OF(array)

/* clang-format off */

/* The member's C type chooses the wire kind, so the two cannot disagree. */
#define WIRE_OF(member) _Generic((member),                                                         \
    struct str: WIRE_STR,     struct str_list: WIRE_STRS,                                          \
    int64_t: WIRE_INT,        struct int_list: WIRE_INTS,                                          \
    struct mypy_type *: WIRE_TYPE, struct mypy_types: WIRE_TYPES,                                        \
    struct node *: WIRE_NODE, struct node_list: WIRE_NODES,                                        \
    struct literal: WIRE_LITERAL)

#define KEEP(owner, key, member, presence)                                                         \
    {STR_INIT(key), WIRE_OF(((struct owner *)0)->member), presence, offsetof(struct owner, member)}
#define KEEP_AS(owner, key, member, wire)                                                          \
    {STR_INIT(key), wire, ALWAYS, offsetof(struct owner, member)}
#define NODE(key, member) KEEP(node, key, member, ALWAYS)
#define TYPE(key, member) KEEP(mypy_type, key, member, ALWAYS)
#define FLAG(key, flag, presence) {STR_INIT(key), WIRE_FLAG, presence, 0, flag}
#define FLAGS(presence) {STR_INIT("flags"), WIRE_FLAGS, presence}
/* The name of an ignored field is there for the reader. */
#define IGNORE_WHEN(name, presence) {{0}, WIRE_IGNORED, presence}
#define IGNORE_SINCE(name, version, presence) {{0}, WIRE_IGNORED, presence, .since = (version)}
#define IGNORE(name) IGNORE_WHEN(name, ALWAYS)

static const struct flag_name overloads_flag_items[] = {
    {STR_INIT("is_property"), 0},
    {STR_INIT("is_class"), 0},
    {STR_INIT("is_static"), 0},
    {STR_INIT("is_final"), IS_FINAL},
};
static const struct flag_names overloads_flags = {ITEMS(overloads_flag_items)};

static const struct flag_name function_flag_items[] = {
    {STR_INIT("is_property"), IS_PROPERTY},
    {STR_INIT("is_class"), IS_CLASS_METHOD},
    {STR_INIT("is_static"), IS_STATIC},
    {STR_INIT("is_final"), IS_FINAL},
    {STR_INIT("is_overload"), 0},
    {STR_INIT("is_generator"), 0},
    {STR_INIT("is_coroutine"), IS_ASYNC},
    {STR_INIT("is_async_generator"), IS_ASYNC},
    {STR_INIT("is_awaitable_coroutine"), 0},
    {STR_INIT("is_decorated"), 0},
    {STR_INIT("is_conditional"), 0},
    {STR_INIT("is_trivial_body"), 0},
    {STR_INIT("is_trivial_self"), 0},
    {STR_INIT("is_mypy_only"), 0},
    {STR_INIT("is_abstract"), IS_ABSTRACT, NO_VERSION}, /* JSON, up to mypy 0.971 */
};
static const struct flag_names function_flags = {ITEMS(function_flag_items)};

static const struct flag_name class_flag_items[] = {
    {STR_INIT("is_abstract"), IS_ABSTRACT},
    {STR_INIT("is_enum"), IS_ENUM},
    {STR_INIT("fallback_to_any"), HAS_UNKNOWN_BASE},
    {STR_INIT("meta_fallback_to_any"), 0},
    {STR_INIT("is_named_tuple"), IS_NAMED_TUPLE},
    {STR_INIT("is_newtype"), IS_NEW_TYPE},
    {STR_INIT("is_protocol"), IS_PROTOCOL},
    {STR_INIT("runtime_protocol"), IS_RUNTIME_CHECKABLE},
    {STR_INIT("is_final"), IS_FINAL},
    {STR_INIT("is_disjoint_base"), 0},
    {STR_INIT("is_intersection"), 0},
};
static const struct flag_names class_flags = {ITEMS(class_flag_items)};

static const struct flag_name variable_flag_items[] = {
    {STR_INIT("is_self"), 0, .until = 1},
    {STR_INIT("is_cls"), 0, .until = 1},
    {STR_INIT("is_initialized_in_class"), 0},
    {STR_INIT("is_staticmethod"), 0},
    {STR_INIT("is_classmethod"), 0},
    {STR_INIT("is_property"), IS_PROPERTY},
    {STR_INIT("is_settable_property"), IS_SETTABLE},
    {STR_INIT("is_suppressed_import"), IS_FOREIGN},
    {STR_INIT("is_classvar"), IS_CLASS_VARIABLE},
    {STR_INIT("is_abstract_var"), IS_ABSTRACT},
    {STR_INIT("is_final"), IS_FINAL},
    {STR_INIT("is_index_var"), 0},
    {STR_INIT("final_unset_in_class"), 0},
    {STR_INIT("final_set_in_init"), 0},
    {STR_INIT("explicit_self_type"), 0},
    {STR_INIT("is_ready"), 0},
    {STR_INIT("is_inferred"), IS_INFERRED},
    {STR_INIT("invalid_partial_type"), 0},
    {STR_INIT("from_module_getattr"), IS_FOREIGN},
    {STR_INIT("has_explicit_value"), HAS_VALUE},
    {STR_INIT("allow_incompatible_override"), 0},
    {STR_INIT("is_sentinel"), 0, .since = 11},
};
static const struct flag_names variable_flags = {ITEMS(variable_flag_items)};

static const struct flag_name callable_flag_items[] = {
    {STR_INIT("is_ellipsis_args"), HAS_ELLIPSIS},
    {STR_INIT("implicit"), 0},
    {STR_INIT("is_bound"), 0},
    {STR_INIT("from_concatenate"), 0},
    {STR_INIT("imprecise_arg_kinds"), 0},
    {STR_INIT("unpack_kwargs"), HAS_UNPACKED_KEYWORDS},
};
static const struct flag_names callable_flags = {ITEMS(callable_flag_items)};

static const struct field file_fields[] = {
    NODE("_fullname", name),
    KEEP_AS(node, "names", children, WIRE_SYMBOLS),
    FLAG("is_stub", IS_STUB, ALWAYS),
    NODE("path", target),
    IGNORE("is_partial_stub_package"),
    IGNORE("future_import_flags"),
};

static const struct field overloads_fields[] = {
    NODE("items", children),
    IGNORE("type"),
    IGNORE("fullname"),
    IGNORE("impl"),
    FLAGS(ALWAYS),
    NODE("deprecated", deprecation),
    IGNORE("setter_index"),
};

static const struct field function_fields[] = {
    IGNORE("name"),
    NODE("type", type),
    IGNORE("fullname"),
    FLAGS(ALWAYS),
    NODE("arg_names", names),
    NODE("arg_kinds", kinds),
    NODE("abstract_status", abstract_status),
    IGNORE("dataclass_transform_spec"),
    NODE("deprecated", deprecation),
    IGNORE("original_first_arg"),
};

static const struct field decorator_fields[] = {
    NODE("func", inner),
    NODE("var", variable),
    IGNORE("is_overload"),
};

static const struct field variable_fields[] = {
    IGNORE("name"),
    NODE("type", type),
    IGNORE("setter_type"),
    IGNORE("fullname"),
    FLAGS(ALWAYS),
    NODE("final_value", value),
};

static const struct field type_var_node_fields[] = {
    IGNORE("name"),
    IGNORE("fullname"),
    NODE("values", types),
    NODE("upper_bound", type),
    IGNORE("default"),
    IGNORE("variance"),
};

static const struct field param_spec_node_fields[] = {
    IGNORE("name"),
    IGNORE("fullname"),
    IGNORE("upper_bound"),
    IGNORE("default"),
    IGNORE("variance"),
};

static const struct field type_var_tuple_node_fields[] = {
    IGNORE("tuple_fallback"),
    IGNORE("name"),
    IGNORE("fullname"),
    IGNORE("upper_bound"),
    IGNORE("default"),
    IGNORE("variance"),
};

static const struct field class_fields[] = {
    KEEP_AS(node, "names", children, WIRE_SYMBOLS),
    NODE("defn", inner),
    IGNORE("module_name"),
    IGNORE("fullname"),
    IGNORE("abstract_names"),
    IGNORE("abstract_statuses"),
    IGNORE("type_vars"),
    IGNORE("has_param_spec_type"),
    NODE("bases", types),
    NODE("mro", names),
    IGNORE("_promote"),
    IGNORE("alt_promote"),
    NODE("declared_metaclass", metaclass),
    NODE("metaclass_type", metaclass_in_use),
    NODE("tuple_type", tuple),
    NODE("typeddict_type", type),
    FLAGS(ALWAYS),
    {STR_INIT("metadata"), WIRE_METADATA},
    IGNORE("slots"),
    IGNORE("deletable_attributes"),
    IGNORE("self_type"),
    {STR_INIT("dataclass_transform_spec"), WIRE_PRESENCE, ALWAYS, 0, IS_TRANSFORMER},
    NODE("deprecated", deprecation),
};

static const struct field alias_node_fields[] = {
    IGNORE("fullname"),
    IGNORE("module"),
    NODE("target", type),
    NODE("alias_tvars", types),
    FLAG("no_args", HAS_NO_ARGUMENTS, ALWAYS),
    IGNORE("normalized"),
    IGNORE("python_3_12_type_alias"),
};

static const struct field class_def_fields[] = {
    IGNORE("name"),
    NODE("type_vars", types),
    IGNORE("fullname"),
};

static const struct field symbol_fields[] = {
    IGNORE("kind"),
    FLAG("module_hidden", IS_HIDDEN, ALWAYS),
    {STR_INIT("module_public"), WIRE_INVERTED_FLAG, ALWAYS, 0, IS_NOT_EXPORTED},
    FLAG("implicit", IS_SET_ON_SELF, ALWAYS),
    FLAG("plugin_generated", IS_PLUGIN_GENERATED, ALWAYS),
    NODE("cross_ref", target),
    KEEP(node, "node", inner, UNLESS_END),
    KEEP(node, "type_override", type, JSON_ONLY), /* an alias, up to mypy 0.610 */
};

static const struct field instance_fields[] = {
    TYPE("type_ref", name),
    TYPE("args", items),
    TYPE("last_known_value", inner),
    IGNORE("extra_attrs"),
};

static const struct field alias_fields[] = {
    TYPE("args", items),
    TYPE("type_ref", name),
};

static const struct field type_var_fields[] = {
    TYPE("name", name),
    IGNORE("fullname"),
    IGNORE("id"),
    IGNORE("namespace"),
    TYPE("values", variables),
    TYPE("upper_bound", inner),
    IGNORE("default"),
    TYPE("variance", number),
};

static const struct field param_spec_fields[] = {
    TYPE("prefix", inner),
    TYPE("name", name),
    IGNORE("fullname"),
    IGNORE("id"),
    IGNORE("namespace"),
    TYPE("flavor", number),
    IGNORE("upper_bound"),
    IGNORE("default"),
};

static const struct field type_var_tuple_fields[] = {
    IGNORE("tuple_fallback"),
    TYPE("name", name),
    IGNORE("fullname"),
    IGNORE("id"),
    IGNORE("namespace"),
    IGNORE("upper_bound"),
    IGNORE("default"),
    IGNORE("min_len"),
};

static const struct field unbound_fields[] = {
    TYPE("name", name),
    TYPE("args", items),
    IGNORE("expr"),
    IGNORE("expr_fallback"),
};

static const struct field unpack_fields[] = {
    TYPE("type", inner),
};

static const struct field any_fields[] = {
    TYPE("source_any", inner),
    KEEP_AS(mypy_type, "type_of_any", number, WIRE_ANY_KIND),
    TYPE("missing_import_name", name),
};

static const struct field deleted_fields[] = {
    IGNORE("source"),
};

static const struct field callable_fields[] = {
    TYPE("fallback", fallback),
    IGNORE_SINCE("instance_type", 10, UNLESS_LIST),
    FLAGS(IF_INT), /* from cache version 10, in place of the bools below */
    TYPE("arg_types", items),
    TYPE("arg_kinds", kinds),
    TYPE("arg_names", names),
    TYPE("ret_type", inner),
    IGNORE("name"),
    TYPE("variables", variables),
    FLAG("is_ellipsis_args", HAS_ELLIPSIS, IF_BOOL),
    IGNORE_WHEN("implicit", IF_BOOL),
    IGNORE_WHEN("is_bound", IF_BOOL),
    TYPE("type_guard", type_guard),
    TYPE("type_is", type_is),
    IGNORE_WHEN("from_concatenate", IF_BOOL),
    IGNORE_WHEN("imprecise_arg_kinds", IF_BOOL),
    FLAG("unpack_kwargs", HAS_UNPACKED_KEYWORDS, IF_BOOL),
};

static const struct field overloaded_fields[] = {
    TYPE("items", items),
};

static const struct field tuple_fields[] = {
    TYPE("partial_fallback", fallback),
    TYPE("items", items),
    IGNORE("implicit"),
    KEEP(mypy_type, "fallback", fallback, JSON_ONLY), /* up to mypy 0.670 */
};

static const struct field typed_dict_fields[] = {
    TYPE("fallback", fallback),
    KEEP_AS(mypy_type, "items", items, WIRE_NAMED_TYPES),
    TYPE("required_keys", required_keys),
    TYPE("readonly_keys", readonly_keys),
    IGNORE_WHEN("is_closed", IF_BOOL),
};

static const struct field literal_fields[] = {
    TYPE("fallback", fallback),
    TYPE("value", value),
};

static const struct field union_fields[] = {
    TYPE("items", items),
    IGNORE("uses_pep604_syntax"),
};

static const struct field type_type_fields[] = {
    TYPE("item", inner),
    FLAG("is_type_form", IS_TYPE_FORM, IF_BOOL),
};

static const struct field parameters_fields[] = {
    TYPE("arg_types", items),
    TYPE("arg_kinds", kinds),
    TYPE("arg_names", names),
    IGNORE("variables"),
    IGNORE("imprecise_arg_kinds"),
};

/* The commonest come first, because both look-ups search from the top. */
static const struct layout layouts[] = {
    {STR_INIT("SymbolTableNode"), 61, NODE_SYMBOL, ITEMS(symbol_fields)},
    {STR_INIT("Instance"), 82, MYPY_INSTANCE, ITEMS(instance_fields)},
    {STR_INIT("AnyType"), 106, MYPY_ANY, ITEMS(any_fields)},
    {STR_INIT("Var"), 54, NODE_VARIABLE, ITEMS(variable_fields), &variable_flags},
    {STR_INIT("CallableType"), 110, MYPY_CALLABLE, ITEMS(callable_fields), &callable_flags},
    {STR_INIT("FuncDef"), 52, NODE_FUNCTION, ITEMS(function_fields), &function_flags},
    {STR_INIT("NoneType"), 108, MYPY_NONE},
    {STR_INIT("TypeVarType"), 101, MYPY_VAR, ITEMS(type_var_fields)},
    {STR_INIT("UnionType"), 115, MYPY_UNION, ITEMS(union_fields)},
    {STR_INIT("TypeAliasType"), 100, MYPY_ALIAS, ITEMS(alias_fields)},
    {STR_INIT("LiteralType"), 114, MYPY_LITERAL, ITEMS(literal_fields)},
    {STR_INIT("Decorator"), 53, NODE_DECORATOR, ITEMS(decorator_fields)},
    {STR_INIT("TupleType"), 112, MYPY_TUPLE, ITEMS(tuple_fields)},
    {STR_INIT("TypeType"), 116, MYPY_TYPE, ITEMS(type_type_fields)},
    {STR_INIT("ClassDef"), 60, NODE_CLASS_DEF, ITEMS(class_def_fields)},
    {STR_INIT("TypeInfo"), 58, NODE_CLASS, ITEMS(class_fields), &class_flags},
    {STR_INIT("MypyFile"), 50, NODE_FILE, ITEMS(file_fields)},
    {STR_INIT("OverloadedFuncDef"), 51, NODE_OVERLOADS, ITEMS(overloads_fields), &overloads_flags},
    {STR_INIT("TypeVarExpr"), 55, NODE_TYPE_VAR, ITEMS(type_var_node_fields)},
    {STR_INIT("ParamSpecExpr"), 56, NODE_PARAM_SPEC, ITEMS(param_spec_node_fields)},
    {STR_INIT("TypeVarTupleExpr"), 57, NODE_TYPE_VAR_TUPLE, ITEMS(type_var_tuple_node_fields)},
    {STR_INIT("TypeAlias"), 59, NODE_ALIAS, ITEMS(alias_node_fields)},
    {STR_INIT("ParamSpecType"), 102, MYPY_PARAM_SPEC, ITEMS(param_spec_fields)},
    {STR_INIT("TypeVarTupleType"), 103, MYPY_VAR_TUPLE, ITEMS(type_var_tuple_fields)},
    {STR_INIT("UnboundType"), 104, MYPY_UNBOUND, ITEMS(unbound_fields)},
    {STR_INIT("UnpackType"), 105, MYPY_UNPACK, ITEMS(unpack_fields)},
    {STR_INIT("UninhabitedType"), 107, MYPY_NEVER},
    {STR_INIT("DeletedType"), 109, MYPY_DELETED, ITEMS(deleted_fields)},
    {STR_INIT("Overloaded"), 111, MYPY_OVERLOADED, ITEMS(overloaded_fields)},
    {STR_INIT("TypedDictType"), 113, MYPY_TYPED_DICT, ITEMS(typed_dict_fields)},
    {STR_INIT("Parameters"), 117, MYPY_PARAMETERS, ITEMS(parameters_fields)},
    {STR_INIT("NoneTyp"), 0, MYPY_NONE},
    {STR_INIT("TypeVarDef"), 0, MYPY_VAR, ITEMS(type_var_fields)},
    {STR_INIT("ParamSpecDef"), 0, MYPY_PARAM_SPEC, ITEMS(param_spec_fields)},
};

/* clang-format on */

const struct layout *layout_named(struct str name) {
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        if (str_equal(layouts[i].name, name))
            return &layouts[i];
    return NULL;
}

const struct layout *layout_tagged(unsigned tag) {
    for (size_t i = 0; i < COUNT_OF(layouts) && layouts[i].tag; i++)
        if (layouts[i].tag == tag)
            return &layouts[i];
    return NULL;
}

struct object *layout_new_object(struct arena *arena, const struct layout *layout) {
    struct object *object = layout->class >= FIRST_TYPE ? &ARENA_NEW(arena, struct mypy_type)->head
                                                        : &ARENA_NEW(arena, struct node)->head;
    object->class = layout->class;
    return object;
}

struct mypy_type *layout_new_instance(struct decoding *decoding, struct str name) {
    if (!decoding_has_room(decoding, sizeof(struct mypy_type)))
        return NULL;
    struct mypy_type *type = ARENA_NEW(decoding->arena, struct mypy_type);
    type->head.class = MYPY_INSTANCE;
    type->name = name;
    return type;
}
