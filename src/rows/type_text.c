#include "rows/type_text.h"

#include "base/utf8.h"
#include "db/format.h"

void type_text_clear(struct type_text *out) {
    buf_clear(&out->text);
    out->named.count = 0;
    out->any_causes = 0;
}

static void add(struct type_text *out, const char *text) {
    buf_add_cstr(&out->text, text);
}

static struct str class_of(const struct mypy_type *type) {
    return type->fallback ? type->fallback->name : (struct str){0};
}

static void add_name(struct type_text *out, struct str fullname) {
    const struct str builtins = STR("builtins.");
    size_t start = str_starts_with(fullname, builtins) ? builtins.len : 0;
    buf_add(&out->text, str_slice(fullname, start, fullname.len));
    if (fullname.data)
        VEC_PUSH(out->arena, out->named, fullname);
}

static void add_list(struct type_text *out, struct mypy_types types) {
    for (size_t i = 0; i < types.count; i++) {
        add(out, i ? ", " : "");
        type_text_add(out, types.items[i]);
    }
}

static void add_arguments(struct type_text *out, const struct mypy_type *type) {
    if (!type->items.count)
        return;
    add(out, "[");
    add_list(out, type->items);
    add(out, str_equal(type->name, STR("builtins.tuple")) ? ", ...]" : "]");
}

static void add_wrapped(struct type_text *out, const char *wrapper, const struct mypy_type *type) {
    add(out, wrapper);
    add(out, "[");
    type_text_add(out, type);
    add(out, "]");
}

static void add_string(struct type_text *out, struct str text) {
    bool prefers_double = memchr(text.data, '\'', text.len) && !memchr(text.data, '"', text.len);
    char quote = prefers_double ? '"' : '\'';
    buf_add_char(&out->text, quote);
    for (size_t at = 0; at < text.len;) {
        struct utf8_char c = utf8_at(text, at);
        if (c.code == '\\' || c.code == (uint32_t)quote)
            buf_add_char(&out->text, '\\');
        if (utf8_is_printable(c))
            buf_add(&out->text, str_slice(text, at, at + c.len));
        else
            utf8_add_escape(&out->text, c);
        at += c.len;
    }
    buf_add_char(&out->text, quote);
}

/* mypy keeps what repr() puts between the quotes, so only the kind of quote is left to choose. */
static void add_bytes(struct type_text *out, struct str escaped) {
    char quote = '\'';
    for (size_t at = 0; at < escaped.len; at += escaped.data[at] == '\\' ? 2 : 1)
        if (escaped.data[at] == '\'')
            quote = '"';
    buf_format(&out->text, "b%c", quote);
    buf_add(&out->text, escaped);
    buf_add_char(&out->text, quote);
}

void type_text_add_value(struct type_text *out, struct literal value, struct str class) {
    if (!value.is_string)
        buf_add(&out->text, value.text);
    else if (str_equal(class, STR("builtins.bytes")))
        add_bytes(out, value.text);
    else
        add_string(out, value.text);
}

static void add_literal(struct type_text *out, const struct mypy_type *type) {
    add(out, "Literal[");
    if (type->value.is_string && !str_starts_with(class_of(type), STR("builtins."))) {
        add_name(out, class_of(type));
        add(out, ".");
        buf_add(&out->text, type->value.text);
    } else {
        type_text_add_value(out, type->value, class_of(type));
    }
    add(out, "]");
}

static unsigned cause_of(const struct mypy_type *any) {
    while (any->number == ANY_FROM_ANOTHER_ANY && type_is_a(any->inner, MYPY_ANY))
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

struct argument argument_at(struct int_list kinds, struct str_list names, size_t position) {
    struct str name = position < names.count ? names.items[position] : (struct str){0};
    int64_t kind = position < kinds.count ? kinds.items[position] : ARGUMENT_POSITIONAL;
    struct argument argument = {name, name.data ? PARAMETER_POSITIONAL : PARAMETER_POSITIONAL_ONLY,
                                .has_default =
                                    kind == ARGUMENT_OPTIONAL || kind == ARGUMENT_OPTIONAL_KEYWORD};
    if (kind == ARGUMENT_STAR)
        argument.kind = PARAMETER_VAR_POSITIONAL;
    else if (kind == ARGUMENT_DOUBLE_STAR)
        argument.kind = PARAMETER_VAR_KEYWORD;
    else if (kind == ARGUMENT_KEYWORD || kind == ARGUMENT_OPTIONAL_KEYWORD)
        argument.kind = PARAMETER_KEYWORD_ONLY;
    return argument;
}

void type_text_add_return(struct type_text *out, const struct mypy_type *callable) {
    if (callable->type_guard)
        add_wrapped(out, "TypeGuard", callable->type_guard);
    else if (callable->type_is)
        add_wrapped(out, "TypeIs", callable->type_is);
    else
        type_text_add(out, callable->inner);
}

void type_text_add_parameter(struct type_text *out, const struct mypy_type *callable,
                             size_t position) {
    const struct mypy_type *type = type_at(callable->items, position);
    bool is_last = position + 1 == callable->items.count;
    if (is_last && callable->head.flags & HAS_UNPACKED_KEYWORDS && !type_is_a(type, MYPY_UNPACK))
        add_wrapped(out, "Unpack", type);
    else
        type_text_add(out, type);
}

/* Whether the parameters end in the two that stand for "..." or for a ParamSpec. */
static bool has_open_end(const struct mypy_type *callable) {
    size_t count = callable->items.count;
    if (count < 2)
        return false;
    const struct mypy_type *last = callable->items.items[count - 1];
    return callable->head.flags & HAS_ELLIPSIS ||
           (type_is_a(last, MYPY_PARAM_SPEC) && last->number == FLAVOR_KWARGS);
}

/* Whether Callable[[...], R] can say it: no names, no defaults, and no stars but an unpacking. */
static bool is_plain(const struct mypy_type *callable) {
    size_t count = callable->items.count - (has_open_end(callable) ? 2 : 0);
    for (size_t i = 0; i < count; i++) {
        struct argument argument = argument_at(callable->kinds, callable->names, i);
        bool is_bare = argument.kind == PARAMETER_POSITIONAL_ONLY && !argument.has_default;
        if (!is_bare && (argument.name.data || !type_is_a(callable->items.items[i], MYPY_UNPACK)))
            return false;
    }
    return true;
}

static void add_open_ended(struct type_text *out, struct mypy_types prefix, struct str end) {
    if (prefix.count) {
        add(out, "Concatenate[");
        add_list(out, prefix);
        add(out, ", ");
    }
    buf_add(&out->text, end);
    add(out, prefix.count ? "]" : "");
}

static void add_plain_parameters(struct type_text *out, const struct mypy_type *callable) {
    struct mypy_types types = callable->items;
    if (has_open_end(callable)) {
        const struct mypy_type *last = types.items[types.count - 1];
        types.count -= 2;
        bool is_named = type_is_a(last, MYPY_PARAM_SPEC);
        add_open_ended(out, types, is_named ? str_after_last(last->name, '.') : STR("..."));
    } else {
        add(out, "[");
        add_list(out, types);
        add(out, "]");
    }
}

static void add_full_parameters(struct type_text *out, const struct mypy_type *callable) {
    enum parameter_kind previous = PARAMETER_NONE;
    for (size_t i = 0; i < callable->items.count; i++) {
        struct argument argument = argument_at(callable->kinds, callable->names, i);
        parameter_punctuate(&out->text, previous, argument.kind);
        buf_add(&out->text, argument.name);
        add(out, argument.name.data ? ": " : "");
        type_text_add_parameter(out, callable, i);
        add(out, argument.has_default ? " = ..." : "");
        previous = argument.kind;
    }
    parameter_punctuate(&out->text, previous, PARAMETER_NONE);
}

/* mypy types a class that is used as a value by its constructor, with the metaclass as fallback. */
static bool is_class_object(const struct mypy_type *type) {
    return type_is_a(type, MYPY_CALLABLE) && class_of(type).data &&
           !str_equal(class_of(type), STR("builtins.function"));
}

static bool is_written_with_arrow(const struct mypy_type *type) {
    return type_is_a(type, MYPY_CALLABLE) && !is_class_object(type) && !is_plain(type);
}

static void add_callable(struct type_text *out, const struct mypy_type *type) {
    if (is_class_object(type)) {
        add_wrapped(out, "type", type->inner);
    } else if (is_plain(type)) {
        add(out, "Callable[");
        add_plain_parameters(out, type);
        add(out, ", ");
        type_text_add_return(out, type);
        add(out, "]");
    } else {
        add_full_parameters(out, type);
        add(out, " -> ");
        type_text_add_return(out, type);
    }
}

static void add_overloaded(struct type_text *out, const struct mypy_type *type) {
    if (is_class_object(type_at(type->items, 0))) {
        add_callable(out, type->items.items[0]);
    } else {
        add(out, "Overload");
        add_arguments(out, type);
    }
}

static void add_union(struct type_text *out, struct mypy_types members) {
    add(out, members.count ? "" : "Never");
    for (size_t i = 0; i < members.count; i++) {
        bool needs_brackets = is_written_with_arrow(members.items[i]);
        add(out, i ? " | " : "");
        add(out, needs_brackets ? "(" : "");
        type_text_add(out, members.items[i]);
        add(out, needs_brackets ? ")" : "");
    }
}

static void add_tuple(struct type_text *out, const struct mypy_type *type) {
    if (type->fallback && !str_equal(class_of(type), STR("builtins.tuple"))) {
        type_text_add(out, type->fallback);
        return;
    }
    add_name(out, STR("builtins.tuple"));
    add(out, type->items.count ? "[" : "[()");
    add_list(out, type->items);
    add(out, "]");
}

struct dict_item {
    struct str key;
    const struct mypy_type *value;
};

static int compare_dict_items(const void *a, const void *b) {
    return str_compare(((const struct dict_item *)a)->key, ((const struct dict_item *)b)->key);
}

/* Keys are sorted, because the binary encoding keeps no other order. */
static void add_typed_dict(struct type_text *out, const struct mypy_type *type) {
    if (type->fallback && !str_ends_with(class_of(type), STR("._TypedDict"))) {
        type_text_add(out, type->fallback);
        return;
    }
    VEC(struct dict_item) items = {0};
    for (size_t i = 0; i < type->names.count; i++)
        if (type->names.items[i].data)
            VEC_PUSH(out->arena, items,
                     (struct dict_item){type->names.items[i], type_at(type->items, i)});
    VEC_SORT(items, compare_dict_items);
    add(out, "TypedDict[{");
    VEC_EACH (struct dict_item, item, items) {
        add(out, item == items.items ? "" : ", ");
        add_string(out, item->key);
        add(out, ": ");
        type_text_add(out, item->value);
    }
    add(out, "}]");
}

static void add_param_spec(struct type_text *out, const struct mypy_type *type) {
    struct str name = str_after_last(type->name, '.');
    if (type->number == FLAVOR_ARGS || type->number == FLAVOR_KWARGS) {
        buf_add(&out->text, name);
        add(out, type->number == FLAVOR_ARGS ? ".args" : ".kwargs");
    } else {
        add_open_ended(out, type->inner ? type->inner->items : (struct mypy_types){0}, name);
    }
}

static void add_parameters(struct type_text *out, const struct mypy_type *type) {
    bool takes_anything =
        type->items.count == 2 && type_is_a(type->items.items[0], MYPY_ANY) &&
        argument_at(type->kinds, type->names, 0).kind == PARAMETER_VAR_POSITIONAL &&
        argument_at(type->kinds, type->names, 1).kind == PARAMETER_VAR_KEYWORD;
    if (takes_anything)
        add(out, "...");
    else if (is_plain(type))
        add_plain_parameters(out, type);
    else
        add_full_parameters(out, type);
}

void type_text_add(struct type_text *out, const struct mypy_type *type) {
    switch (type ? type->head.class : MYPY_DELETED) {
    case MYPY_INSTANCE:
    case MYPY_ALIAS:
        add_name(out, type->name);
        add_arguments(out, type);
        break;
    case MYPY_UNBOUND:
        buf_add(&out->text, type->name);
        add_arguments(out, type);
        break;
    case MYPY_VAR:
    case MYPY_VAR_TUPLE:
        buf_add(&out->text, str_after_last(type->name, '.'));
        break;
    case MYPY_PARAM_SPEC:
        add_param_spec(out, type);
        break;
    case MYPY_UNPACK:
        add(out, "*");
        type_text_add(out, type->inner);
        break;
    case MYPY_ANY:
        out->any_causes |= cause_of(type);
        add(out, "Any");
        break;
    case MYPY_NEVER:
        add(out, "Never");
        break;
    case MYPY_NONE:
        add(out, "None");
        break;
    case MYPY_CALLABLE:
        add_callable(out, type);
        break;
    case MYPY_OVERLOADED:
        add_overloaded(out, type);
        break;
    case MYPY_PARAMETERS:
        add_parameters(out, type);
        break;
    case MYPY_TUPLE:
        add_tuple(out, type);
        break;
    case MYPY_TYPED_DICT:
        add_typed_dict(out, type);
        break;
    case MYPY_LITERAL:
        add_literal(out, type);
        break;
    case MYPY_UNION:
        add_union(out, type->items);
        break;
    case MYPY_TYPE:
        add_wrapped(out, type->head.flags & IS_TYPE_FORM ? "TypeForm" : "type", type->inner);
        break;
    default:
        add(out, "Any");
    }
}

static bool is_bounded(const struct mypy_type *bound, struct mypy_types constraints) {
    return constraints.count || (bound && !str_equal(bound->name, STR("builtins.object")));
}

void type_text_add_bound(struct type_text *out, const struct mypy_type *bound,
                         struct mypy_types constraints) {
    if (constraints.count) {
        add(out, "(");
        add_list(out, constraints);
        add(out, ")");
    } else if (is_bounded(bound, constraints)) {
        type_text_add(out, bound);
    }
}

void type_text_add_variables(struct type_text *out, struct mypy_types variables) {
    const char *separator = "";
    for (size_t i = 0; i < variables.count; i++) {
        const struct mypy_type *variable = variables.items[i];
        struct str name = str_after_last(variable->name, '.');
        if (str_equal(name, STR("Self"))) /* mypy's way to type typing.Self */
            continue;
        add(out, separator);
        add(out, type_is_a(variable, MYPY_PARAM_SPEC) ? "**" : "");
        add(out, type_is_a(variable, MYPY_VAR_TUPLE) ? "*" : "");
        buf_add(&out->text, name);
        if (type_is_a(variable, MYPY_VAR) && is_bounded(variable->inner, variable->variables)) {
            add(out, ": ");
            type_text_add_bound(out, variable->inner, variable->variables);
        }
        separator = ", ";
    }
}
