#include "semantic/types/substitute.h"

struct substituter {
    struct arena *arena;
    struct substitution substitution;
};

struct substitution substitution_of(struct arena *arena, struct type_parameters parameters,
                                    struct types arguments) {
    struct substitution substitution = {0};
    size_t next = 0;
    for (size_t i = 0; i < parameters.count; i++) {
        const struct type *type = &type_any;
        if (parameters.items[i].kind == VARIABLE_TUPLE && arguments.count) {
            struct type *tuple = type_new(arena, TYPE_TUPLE);
            for (size_t later = parameters.count - i - 1; next + later < arguments.count; next++)
                VEC_PUSH(arena, tuple->items, arguments.items[next]);
            type = tuple;
        } else if (next < arguments.count) {
            type = arguments.items[next++];
        }
        VEC_PUSH(arena, substitution, (struct substitute){parameters.items[i].name, type});
    }
    return substitution;
}

const struct type *substitution_get(struct substitution substitution, struct str name) {
    for (size_t i = substitution.count; i-- > 0;)
        if (str_equal(substitution.items[i].name, name))
            return substitution.items[i].type;
    return NULL;
}

static bool is_unpacked_tuple(const struct type *type) {
    return type->kind == TYPE_UNPACK && type->inner->kind == TYPE_TUPLE;
}

/* tuple[int, *tuple[str, bytes]] is tuple[int, str, bytes], and so for parameters. */
static const struct type *spread_tuples(struct arena *arena, const struct type *type) {
    struct type *spread = type_new(arena, type->kind);
    *spread = (struct type){type->kind, type->has_ellipsis, type->name, type->value, type->inner};
    VEC_EACH (const struct type *, item, type->items) {
        if (!is_unpacked_tuple(*item))
            VEC_PUSH(arena, spread->items, *item);
        else
            VEC_EACH (const struct type *, element, (*item)->inner->items)
                VEC_PUSH(arena, spread->items, *element);
    }
    VEC_EACH (const struct type_field, field, type->fields) {
        if (!is_unpacked_tuple(field->type))
            VEC_PUSH(arena, spread->fields, *field);
        else
            VEC_EACH (const struct type *, element, field->type->inner->items)
                VEC_PUSH(arena, spread->fields,
                         (struct type_field){.type = *element,
                                             .kind = (*element)->kind == TYPE_UNPACK
                                                         ? PARAMETER_VAR_POSITIONAL
                                                         : PARAMETER_POSITIONAL_ONLY});
    }
    return spread;
}

static bool has_unpacked_tuple(const struct type *type) {
    VEC_EACH (const struct type *, item, type->items)
        if (is_unpacked_tuple(*item))
            return true;
    VEC_EACH (const struct type_field, field, type->fields)
        if (is_unpacked_tuple(field->type))
            return true;
    return false;
}

/* Replaces the two fields that stand for a ParamSpec. */
static const struct type *with_ending(struct arena *arena, const struct type *type,
                                      const struct type *ending) {
    struct type *result = type_wrapping(arena, type->kind, type->inner);
    for (size_t i = 0; i + 2 < type->fields.count; i++)
        VEC_PUSH(arena, result->fields, type->fields.items[i]);
    if (ending->kind != TYPE_PARAMETERS) {
        type_add_open_end(arena, result,
                          ending->kind == TYPE_VARIABLE ? ending->name : (struct str){0});
        return result;
    }
    result->has_ellipsis = ending->has_ellipsis;
    VEC_EACH (const struct type_field, field, ending->fields)
        VEC_PUSH(arena, result->fields, *field);
    return result;
}

static const struct type *replace(void *context, const struct type *type) {
    const struct substituter *substituter = context;
    struct arena *arena = substituter->arena;
    if (type->kind == TYPE_VARIABLE) {
        const struct type *found = substitution_get(substituter->substitution, type->name);
        return found ? found : type;
    }
    const struct type *result = type_map(arena, type, replace, context);
    if (type_has_open_end(type) && !type->has_ellipsis) {
        struct str spec = type->fields.items[type->fields.count - 1].type->name;
        const struct type *ending = substitution_get(substituter->substitution, spec);
        result = ending ? with_ending(arena, result, ending) : result;
    }
    if (result == type)
        return type;
    if (result->kind == TYPE_UNION)
        return type_union(arena, result->items);
    return has_unpacked_tuple(result) ? spread_tuples(arena, result) : result;
}

const struct type *type_substitute(struct arena *arena, const struct type *type,
                                   struct substitution substitution) {
    return substitution.count ? replace(&(struct substituter){arena, substitution}, type) : type;
}

struct types type_own_arguments(struct arena *arena, struct type_parameters parameters) {
    struct types arguments = {0};
    VEC_EACH (const struct type_parameter, parameter, parameters) {
        const struct type *variable = type_variable(arena, parameter->name);
        VEC_PUSH(arena, arguments,
                 parameter->kind == VARIABLE_TUPLE ? type_wrapping(arena, TYPE_UNPACK, variable)
                                                   : variable);
    }
    return arguments;
}
