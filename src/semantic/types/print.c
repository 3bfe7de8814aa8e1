#include "semantic/types/text.h"

const char *type_wrapper_word(enum type_kind kind) {
    static const char *const words[TYPE_OPAQUE + 1] = {
        [TYPE_CLASS] = "type",      [TYPE_FORM] = "TypeForm", [TYPE_KEYWORDS] = "Unpack",
        [TYPE_GUARD] = "TypeGuard", [TYPE_IS] = "TypeIs",
    };
    return words[kind];
}

static void print_name(struct buf *out, struct str fullname) {
    const struct str builtins = STR("builtins.");
    size_t start = str_starts_with(fullname, builtins) ? builtins.len : 0;
    buf_add(out, str_slice(fullname, start, fullname.len));
}

static void print_list(struct buf *out, struct types types) {
    for (size_t i = 0; i < types.count; i++) {
        if (i)
            buf_add(out, STR(", "));
        type_print(out, types.items[i]);
    }
}

static void print_named(struct buf *out, const struct type *type) {
    print_name(out, type->name);
    if (!type->items.count)
        return;
    buf_add_char(out, '[');
    print_list(out, type->items);
    buf_add(out, type_is_named(type, STR("builtins.tuple")) ? STR(", ...]") : STR("]"));
}

static void print_literal(struct buf *out, const struct type *type) {
    buf_add(out, STR("Literal["));
    if (type->name.len && !str_starts_with(type->name, STR("builtins."))) {
        buf_add(out, type->name);
        buf_add_char(out, '.');
    }
    buf_add(out, type->value);
    buf_add_char(out, ']');
}

static size_t closed_count(const struct type *parameters) {
    return parameters->fields.count - (type_has_open_end(parameters) ? 2 : 0);
}

/* Whether Callable[[...], R] can say it: no names, no defaults, and no stars but an unpacking. */
static bool is_plain(const struct type *parameters) {
    for (size_t i = closed_count(parameters); i-- > 0;) {
        const struct type_field *field = &parameters->fields.items[i];
        bool is_bare = field->kind == PARAMETER_POSITIONAL_ONLY && !field->has_default;
        if (!is_bare && (field->name.data || field->type->kind != TYPE_UNPACK))
            return false;
    }
    return true;
}

static void print_plain_parameters(struct buf *out, const struct type *parameters) {
    size_t count = closed_count(parameters);
    bool is_open = count < parameters->fields.count;
    bool has_brackets = count || !is_open;
    if (has_brackets)
        buf_add(out, is_open ? STR("Concatenate[") : STR("["));
    for (size_t i = 0; i < count; i++) {
        type_print(out, parameters->fields.items[i].type);
        if (i + 1 < count || is_open)
            buf_add(out, STR(", "));
    }
    if (is_open) {
        const struct type *last = parameters->fields.items[count + 1].type;
        buf_add(out, last->kind == TYPE_SPEC_KWARGS ? last->name : STR("..."));
    }
    if (has_brackets)
        buf_add_char(out, ']');
}

static void print_field(struct buf *out, const struct type_field *field) {
    if (field->name.data) {
        buf_add(out, field->name);
        buf_add(out, STR(": "));
    }
    type_print(out, field->type);
    if (field->has_default)
        buf_add(out, STR(" = ..."));
}

static void print_full_parameters(struct buf *out, const struct type *parameters) {
    enum parameter_kind previous = PARAMETER_NONE;
    VEC_EACH (const struct type_field, field, parameters->fields) {
        parameter_punctuate(out, previous, field->kind);
        print_field(out, field);
        previous = field->kind;
    }
    parameter_punctuate(out, previous, PARAMETER_NONE);
}

static void print_callable(struct buf *out, const struct type *type) {
    if (is_plain(type)) {
        buf_add(out, STR("Callable["));
        print_plain_parameters(out, type);
        buf_add(out, STR(", "));
        type_print(out, type->inner);
        buf_add_char(out, ']');
    } else {
        print_full_parameters(out, type);
        buf_add(out, STR(" -> "));
        type_print(out, type->inner);
    }
}

static void print_union(struct buf *out, struct types members) {
    for (size_t i = 0; i < members.count; i++) {
        bool has_arrow = members.items[i]->kind == TYPE_CALLABLE && !is_plain(members.items[i]);
        buf_add_cstr(out, i ? " | " : "");
        buf_add_cstr(out, has_arrow ? "(" : "");
        type_print(out, members.items[i]);
        buf_add_cstr(out, has_arrow ? ")" : "");
    }
}

static void print_dict(struct buf *out, struct type_fields fields) {
    buf_add(out, STR("TypedDict[{"));
    for (size_t i = 0; i < fields.count; i++) {
        buf_add_cstr(out, i ? ", " : "");
        print_field(out, &fields.items[i]);
    }
    buf_add(out, STR("}]"));
}

void type_print(struct buf *out, const struct type *type) {
    switch (type->kind) {
    case TYPE_ANY:
        buf_add(out, STR("Any"));
        break;
    case TYPE_NONE:
        buf_add(out, STR("None"));
        break;
    case TYPE_NEVER:
        buf_add(out, STR("Never"));
        break;
    case TYPE_NAMED:
        print_named(out, type);
        break;
    case TYPE_VARIABLE:
        buf_add(out, type->name);
        break;
    case TYPE_SPEC_ARGS:
    case TYPE_SPEC_KWARGS:
        buf_add(out, type->name);
        buf_add_cstr(out, type->kind == TYPE_SPEC_ARGS ? ".args" : ".kwargs");
        break;
    case TYPE_TUPLE:
    case TYPE_OVERLOADED:
        buf_add_cstr(out, type->kind == TYPE_TUPLE ? "tuple[" : "Overload[");
        print_list(out, type->items);
        buf_add_cstr(out, type->items.count ? "]" : "()]");
        break;
    case TYPE_UNION:
        print_union(out, type->items);
        break;
    case TYPE_LITERAL:
        print_literal(out, type);
        break;
    case TYPE_CALLABLE:
        print_callable(out, type);
        break;
    case TYPE_PARAMETERS:
        (is_plain(type) ? print_plain_parameters : print_full_parameters)(out, type);
        break;
    case TYPE_DICT:
        print_dict(out, type->fields);
        break;
    case TYPE_UNPACK:
        buf_add_char(out, '*');
        type_print(out, type->inner);
        break;
    case TYPE_CLASS:
    case TYPE_FORM:
    case TYPE_KEYWORDS:
    case TYPE_GUARD:
    case TYPE_IS:
        buf_add_cstr(out, type_wrapper_word(type->kind));
        buf_add_char(out, '[');
        type_print(out, type->inner);
        buf_add_char(out, ']');
        break;
    case TYPE_OPAQUE:
        buf_add(out, type->value);
        break;
    }
}

const char *type_text(struct arena *arena, const struct type *type) {
    struct buf out = {0};
    type_print(&out, type);
    const char *text = arena_cstr(arena, buf_str(&out));
    buf_release(&out);
    return text;
}

void type_print_bound(struct buf *out, const struct type_parameter *parameter) {
    if (parameter->constraints.count) {
        buf_add_char(out, '(');
        print_list(out, parameter->constraints);
        buf_add_char(out, ')');
    } else if (parameter->bound) {
        type_print(out, parameter->bound);
    }
}

void type_print_parameters(struct buf *out, struct type_parameters parameters) {
    static const char *const stars[] = {
        [VARIABLE_PLAIN] = "", [VARIABLE_TUPLE] = "*", [VARIABLE_SPEC] = "**"};
    VEC_EACH (const struct type_parameter, parameter, parameters) {
        buf_add_cstr(out, parameter == parameters.items ? "" : ", ");
        buf_add_cstr(out, stars[parameter->kind]);
        buf_add(out, parameter->name);
        if (parameter->bound || parameter->constraints.count)
            buf_add(out, STR(": "));
        type_print_bound(out, parameter);
    }
}
