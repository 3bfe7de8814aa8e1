#include "meaning/fit.h"

#include "lookup/resolve.h"
#include "lookup/typing.h"

static bool may_be(struct index *index, const struct type *narrow, const struct type *wide) {
    const struct symbol *class = type_class(index, wide);
    return narrow->kind != TYPE_NONE || !class || class->flags & BINDING_PROTOCOL ||
           cstr_equal(class->fullname, "builtins.object");
}

static bool is_positional(const struct type_field *field) {
    return field->kind <= PARAMETER_POSITIONAL;
}

static bool is_variadic(const struct type_field *field) {
    return field->kind == PARAMETER_VAR_POSITIONAL || field->kind == PARAMETER_VAR_KEYWORD;
}

static const struct type_field *field_of_kind(const struct type *callable,
                                              enum parameter_kind kind) {
    VEC_EACH (const struct type_field, field, callable->fields)
        if (field->kind == kind)
            return field;
    return NULL;
}

/* (*args: Any, **kwargs: Any) is how a def writes "...". */
static bool takes_anything(const struct type *callable) {
    const struct type_field *args = field_of_kind(callable, PARAMETER_VAR_POSITIONAL);
    const struct type_field *kwargs = field_of_kind(callable, PARAMETER_VAR_KEYWORD);
    return type_has_open_end(callable) ||
           (args && kwargs && args->type->kind == TYPE_ANY && kwargs->type->kind == TYPE_ANY);
}

/* The parameter that receives what a caller passes for the one at `position` of `wanted`. */
static const struct type_field *receiver_of(const struct type *given, const struct type *wanted,
                                            size_t position) {
    const struct type_field *passed = &wanted->fields.items[position];
    if (is_variadic(passed))
        return field_of_kind(given, passed->kind);
    if (is_positional(passed))
        return position < given->fields.count && is_positional(&given->fields.items[position])
                   ? &given->fields.items[position]
                   : field_of_kind(given, PARAMETER_VAR_POSITIONAL);
    VEC_EACH (const struct type_field, field, given->fields)
        if (!is_variadic(field) && str_equal(field->name, passed->name))
            return field;
    return field_of_kind(given, PARAMETER_VAR_KEYWORD);
}

/* Whether `given` takes every call that `wanted` allows. */
static bool takes_calls_of(struct index *index, const struct type *given,
                           const struct type *wanted) {
    bool is_open = takes_anything(wanted);
    size_t unfilled = 0;
    VEC_EACH (const struct type_field, field, given->fields)
        unfilled += !is_variadic(field) && !field->has_default;
    for (size_t i = 0; i < wanted->fields.count; i++) {
        const struct type_field *passed = &wanted->fields.items[i];
        if (is_open && is_variadic(passed))
            continue;
        const struct type_field *receiver = receiver_of(given, wanted, i);
        if (!receiver || !may_be(index, passed->type, receiver->type))
            return false;
        if (is_variadic(receiver) || receiver->has_default)
            continue;
        if (passed->has_default || !unfilled--)
            return false;
    }
    return (is_open || !unfilled) && may_be(index, given->inner, wanted->inner);
}

/* A method's signatures as an instance has them. Empty if a decorator hides them. */
static struct types bound_signatures(struct index *index, const struct symbol *method) {
    const struct declaration *declaration = symbol_declaration(index, method);
    struct types written = symbol_callables(index, method);
    struct types bound = {0};
    for (size_t i = 0; i < written.count; i++) {
        const char *decorated = declaration->signatures.items[i].decorated.text;
        struct type *callable = ARENA_NEW(&index->arena, struct type);
        *callable = *(decorated ? index_type(index, decorated) : written.items[i]);
        if (callable->kind != TYPE_CALLABLE)
            return (struct types){0};
        struct type_fields *fields = &callable->fields;
        if (!(method->flags & BINDING_STATIC) && fields->count && is_positional(fields->items))
            *fields = (struct type_fields){fields->items + 1, fields->count - 1};
        VEC_PUSH(&index->arena, bound, callable);
    }
    return bound;
}

static bool method_fits(struct index *index, const struct symbol *given,
                        const struct symbol *wanted) {
    struct types offered = bound_signatures(index, given);
    struct types asked = bound_signatures(index, wanted);
    VEC_EACH (const struct type *, signature, asked) {
        bool is_met = !offered.count;
        for (size_t i = 0; i < offered.count && !is_met; i++)
            is_met = takes_calls_of(index, offered.items[i], *signature);
        if (!is_met)
            return false;
    }
    return true;
}

static bool holds_value(const struct symbol *member) {
    return member->kind == KIND_ATTRIBUTE || member->kind == KIND_PROPERTY;
}

static bool is_writable(const struct symbol *member) {
    return member->kind == KIND_PROPERTY ? member->flags & BINDING_SETTABLE
                                         : !(member->flags & (BINDING_READ_ONLY | BINDING_FINAL));
}

/* What reading an attribute or a property gives. A descriptor may give anything. */
static const struct type *value_of(struct index *index, const struct symbol *member) {
    const struct type *type = type_unalias(
        index, &index->arena, index_type(index, symbol_declaration(index, member)->type.text));
    const struct symbol *class = type_class(index, type);
    return class && resolve_member(index, class, "__get__") ? &type_any : type;
}

static bool may_be_called(struct index *index, const struct type *type) {
    const struct symbol *class = type_class(index, type);
    return class ? class->flags & BINDING_UNKNOWN_BASE ||
                       resolve_member(index, class, "__call__") ||
                       cstr_equal(class->fullname, "builtins.object")
                 : type->kind != TYPE_NONE;
}

bool fit_is_possible(struct index *index, const struct symbol *given, const struct symbol *wanted) {
    if (given->kind == KIND_METHOD && wanted->kind == KIND_METHOD)
        return method_fits(index, given, wanted);
    if (holds_value(given) && holds_value(wanted))
        return (is_writable(given) || !is_writable(wanted)) &&
               may_be(index, value_of(index, given), value_of(index, wanted));
    /* One of them is a method or a nested class, so the other must be something to call. */
    return !(holds_value(given) || holds_value(wanted)) ||
           may_be_called(index, value_of(index, holds_value(given) ? given : wanted));
}
