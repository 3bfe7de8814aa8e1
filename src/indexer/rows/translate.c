#include "indexer/rows/translate.h"

#include "store/format.h"

void translator_clear(struct translator *translator) {
    arena_reset(&translator->arena);
    *translator = (struct translator){translator->arena, .omits_values = translator->omits_values};
}

static struct str class_of(const struct mypy_type *type) {
    return type->fallback ? type->fallback->name : (struct str){0};
}

static struct str mention(struct translator *translator, struct str fullname) {
    if (fullname.data)
        VEC_PUSH(&translator->arena, translator->named, fullname);
    return fullname;
}

static struct types translate_list(struct translator *translator, struct mypy_types list) {
    struct types types = {0};
    for (size_t i = 0; i < list.count; i++)
        VEC_PUSH(&translator->arena, types, translate(translator, list.items[i]));
    return types;
}

static const struct type *listing(struct translator *translator, enum type_kind kind,
                                  struct mypy_types items) {
    struct type *type = type_new(&translator->arena, kind);
    type->items = translate_list(translator, items);
    return type;
}

static const struct type *wrapping(struct translator *translator, enum type_kind kind,
                                   const struct mypy_type *inner) {
    return type_wrapping(&translator->arena, kind, translate(translator, inner));
}

static struct str printed(struct translator *translator, struct literal value, struct str class) {
    struct buf out = {0};
    literal_print(&out, value, class);
    struct str text = {arena_cstr(&translator->arena, buf_str(&out)), out.len};
    buf_release(&out);
    return text;
}

static const struct type *translate_literal(struct translator *translator,
                                            const struct mypy_type *literal) {
    struct type *type = type_new(&translator->arena, TYPE_LITERAL);
    struct str class = class_of(literal);
    bool is_builtin = str_starts_with(class, STR("builtins."));
    bool is_member = literal->value.is_string && !is_builtin;
    if (translator->omits_values && is_builtin)
        return type_named(&translator->arena, mention(translator, class), (struct types){0});
    type->name = is_member ? mention(translator, class) : is_builtin ? class : (struct str) { 0 };
    type->value = is_member ? literal->value.text : printed(translator, literal->value, class);
    return type;
}

static unsigned cause_of(const struct mypy_type *any) {
    while (any->number == ANY_FROM_ANOTHER_ANY && mypy_type_is(any->inner, MYPY_ANY))
        any = any->inner;
    if (any->name.data)
        return CAUSE_MISSING_IMPORT;
    switch (any->number) {
    case ANY_UNANNOTATED:
        return CAUSE_NO_ANNOTATION;
    case ANY_EXPLICIT:
        return CAUSE_EXPLICIT;
    case ANY_FROM_UNIMPORTED_TYPE:
        return CAUSE_MISSING_IMPORT;
    case ANY_FROM_OMITTED_GENERICS:
        return CAUSE_BARE_GENERIC;
    case ANY_FROM_ERROR:
        return CAUSE_ERROR;
    default:
        return 0; /* mypy's own, as in the Coroutine[Any, Any, T] of an async def */
    }
}

struct type_field translate_argument(struct int_list kinds, struct str_list names,
                                     size_t position) {
    struct str name = position < names.count ? names.items[position] : (struct str){0};
    int64_t kind = position < kinds.count ? kinds.items[position] : ARGUMENT_POSITIONAL;
    struct type_field argument = {
        name, NULL, name.data ? PARAMETER_POSITIONAL : PARAMETER_POSITIONAL_ONLY,
        .has_default = kind == ARGUMENT_OPTIONAL || kind == ARGUMENT_OPTIONAL_KEYWORD};
    if (kind == ARGUMENT_STAR)
        argument.kind = PARAMETER_VAR_POSITIONAL;
    else if (kind == ARGUMENT_DOUBLE_STAR)
        argument.kind = PARAMETER_VAR_KEYWORD;
    else if (kind == ARGUMENT_KEYWORD || kind == ARGUMENT_OPTIONAL_KEYWORD)
        argument.kind = PARAMETER_KEYWORD_ONLY;
    return argument;
}

const struct type *translate_return(struct translator *translator,
                                    const struct mypy_type *callable) {
    if (callable->type_guard)
        return wrapping(translator, TYPE_GUARD, callable->type_guard);
    return callable->type_is ? wrapping(translator, TYPE_IS, callable->type_is)
                             : translate(translator, callable->inner);
}

const struct type *translate_parameter(struct translator *translator,
                                       const struct mypy_type *callable, size_t position) {
    const struct mypy_type *type = mypy_type_at(callable->items, position);
    bool is_last = position + 1 == callable->items.count;
    if (is_last && callable->head.flags & HAS_UNPACKED_KEYWORDS && !mypy_type_is(type, MYPY_UNPACK))
        return wrapping(translator, TYPE_KEYWORDS, type);
    return translate(translator, type);
}

/* The Any of "..." is nobody's omission, so it has no cause. */
static struct type *translate_parameters(struct translator *translator, enum type_kind kind,
                                         const struct mypy_type *callable, bool has_ellipsis) {
    struct type *type = type_new(&translator->arena, kind);
    size_t count = callable->items.count;
    type->has_ellipsis = has_ellipsis && count >= 2;
    for (size_t i = 0; i < count; i++) {
        struct type_field field = translate_argument(callable->kinds, callable->names, i);
        bool is_ellipsis = type->has_ellipsis && i + 2 >= count;
        field.type = is_ellipsis ? &type_any : translate_parameter(translator, callable, i);
        VEC_PUSH(&translator->arena, type->fields, field);
    }
    return type;
}

static bool takes_anything(const struct mypy_type *type) {
    return type->items.count == 2 && mypy_type_is(type->items.items[0], MYPY_ANY) &&
           translate_argument(type->kinds, type->names, 0).kind == PARAMETER_VAR_POSITIONAL &&
           translate_argument(type->kinds, type->names, 1).kind == PARAMETER_VAR_KEYWORD;
}

/* mypy types a class that is used as a value by its constructor, with the metaclass as fallback. */
static bool is_class_object(const struct mypy_type *type) {
    return mypy_type_is(type, MYPY_CALLABLE) && class_of(type).data &&
           !str_equal(class_of(type), STR("builtins.function"));
}

static const struct type *translate_callable(struct translator *translator,
                                             const struct mypy_type *callable) {
    if (is_class_object(callable))
        return wrapping(translator, TYPE_CLASS, callable->inner);
    struct type *type = translate_parameters(translator, TYPE_CALLABLE, callable,
                                             callable->head.flags & HAS_ELLIPSIS);
    type->inner = translate_return(translator, callable);
    return type;
}

static const struct type *translate_overloaded(struct translator *translator,
                                               const struct mypy_type *type) {
    if (!type->items.count || is_class_object(type->items.items[0]))
        return translate(translator, mypy_type_at(type->items, 0));
    return listing(translator, TYPE_OVERLOADED, type->items);
}

const struct type *translate_tuple_items(struct translator *translator,
                                         const struct mypy_type *tuple) {
    mention(translator, STR("builtins.tuple"));
    return listing(translator, TYPE_TUPLE, tuple->items);
}

static const struct type *translate_tuple(struct translator *translator,
                                          const struct mypy_type *type) {
    bool has_class = type->fallback && !str_equal(class_of(type), STR("builtins.tuple"));
    return has_class ? translate(translator, type->fallback)
                     : translate_tuple_items(translator, type);
}

static int compare_fields(const void *a, const void *b) {
    return str_compare(((const struct type_field *)a)->name, ((const struct type_field *)b)->name);
}

/* Keys are sorted, because the binary encoding keeps no other order. */
static const struct type *translate_dict(struct translator *translator,
                                         const struct mypy_type *dict) {
    if (dict->fallback && !str_ends_with(class_of(dict), STR("._TypedDict")))
        return translate(translator, dict->fallback);
    struct type *type = type_new(&translator->arena, TYPE_DICT);
    for (size_t i = 0; i < dict->names.count; i++)
        if (dict->names.items[i].data)
            VEC_PUSH(&translator->arena, type->fields,
                     (struct type_field){dict->names.items[i],
                                         translate(translator, mypy_type_at(dict->items, i)),
                                         PARAMETER_KEYWORD_ONLY});
    VEC_SORT(type->fields, compare_fields);
    VEC_EACH (struct type_field, key, type->fields)
        key->name = printed(translator, (struct literal){key->name, true}, (struct str){0});
    return type;
}

static const struct type *translate_spec(struct translator *translator,
                                         const struct mypy_type *spec) {
    struct type *type = type_variable(&translator->arena, str_after_last(spec->name, '.'));
    if (spec->number == FLAVOR_ARGS || spec->number == FLAVOR_KWARGS) {
        type->kind = spec->number == FLAVOR_ARGS ? TYPE_SPEC_ARGS : TYPE_SPEC_KWARGS;
        return type;
    }
    if (!spec->inner || !spec->inner->items.count)
        return type;
    struct type *parameters = type_new(&translator->arena, TYPE_PARAMETERS);
    for (size_t i = 0; i < spec->inner->items.count; i++)
        VEC_PUSH(&translator->arena, parameters->fields,
                 (struct type_field){.type = translate(translator, spec->inner->items.items[i])});
    type_add_open_end(&translator->arena, parameters, type->name);
    return parameters;
}

const struct type *translate(struct translator *translator, const struct mypy_type *type) {
    struct arena *arena = &translator->arena;
    switch (type ? type->head.class : MYPY_DELETED) {
    case MYPY_INSTANCE:
    case MYPY_ALIAS:
        mention(translator, type->name);
        return type_named(arena, type->name, translate_list(translator, type->items));
    case MYPY_UNBOUND:
        return type_named(arena, type->name, translate_list(translator, type->items));
    case MYPY_VAR:
    case MYPY_VAR_TUPLE:
        return type_variable(arena, str_after_last(type->name, '.'));
    case MYPY_PARAM_SPEC:
        return translate_spec(translator, type);
    case MYPY_UNPACK:
        return wrapping(translator, TYPE_UNPACK, type->inner);
    case MYPY_ANY:
        translator->any_causes |= cause_of(type);
        return &type_any;
    case MYPY_NEVER:
        return &type_never;
    case MYPY_NONE:
        return &type_none;
    case MYPY_CALLABLE:
        return translate_callable(translator, type);
    case MYPY_OVERLOADED:
        return translate_overloaded(translator, type);
    case MYPY_PARAMETERS:
        return translate_parameters(translator, TYPE_PARAMETERS, type, takes_anything(type));
    case MYPY_TUPLE:
        return translate_tuple(translator, type);
    case MYPY_TYPED_DICT:
        return translate_dict(translator, type);
    case MYPY_LITERAL:
        return translate_literal(translator, type);
    case MYPY_UNION:
        return type->items.count ? listing(translator, TYPE_UNION, type->items) : &type_never;
    case MYPY_TYPE:
        return wrapping(translator, type->head.flags & IS_TYPE_FORM ? TYPE_FORM : TYPE_CLASS,
                        type->inner);
    default:
        return &type_any;
    }
}

struct type_parameter translate_bound(struct translator *translator, const struct mypy_type *bound,
                                      struct mypy_types constraints) {
    struct type_parameter parameter = {.variance = VARIANCE_UNKNOWN,
                                       .constraints = translate_list(translator, constraints)};
    if (!constraints.count && bound && !str_equal(bound->name, STR("builtins.object")))
        parameter.bound = translate(translator, bound);
    return parameter;
}

struct type_parameters translate_variables(struct translator *translator,
                                           struct mypy_types variables) {
    struct type_parameters parameters = {0};
    for (size_t i = 0; i < variables.count; i++) {
        const struct mypy_type *variable = variables.items[i];
        struct type_parameter parameter = {.variance = VARIANCE_UNKNOWN};
        if (mypy_type_is(variable, MYPY_VAR)) {
            parameter = translate_bound(translator, variable->inner, variable->variables);
            if (variable->number >= INVARIANT && variable->number < VARIANCE_UNKNOWN)
                parameter.variance = (enum variance)variable->number;
        }
        parameter.name = str_after_last(variable->name, '.');
        parameter.kind = mypy_type_is(variable, MYPY_PARAM_SPEC)  ? VARIABLE_SPEC
                         : mypy_type_is(variable, MYPY_VAR_TUPLE) ? VARIABLE_TUPLE
                                                                  : VARIABLE_PLAIN;
        if (!str_equal(parameter.name, STR("Self")))
            VEC_PUSH(&translator->arena, parameters, parameter);
    }
    return parameters;
}
