#include "semantic/symbols/typing.h"

#include "semantic/symbols/memo.h"
#include "semantic/symbols/resolve.h"
#include "sql.h"

enum {
    MOST_ALIASES = 100,    /* in a row; only a cache from several runs has a loop of them */
    MOST_BASE_DEPTH = 5000 /* mypy itself gives up long before */
};

struct type_parameters symbol_type_parameters(struct index *index, const struct symbol *symbol) {
    const struct declaration *declaration = symbol_declaration(index, symbol);
    struct type_parameters declared = index_type_parameters(index, declaration->type_parameters);
    if (!declaration->variances || strlen(declaration->variances) != declared.count)
        return declared;
    struct class_memo *memo = memo_of_class(index, symbol);
    if (!memo->type_parameters) {
        struct type_parameters *parameters = ARENA_NEW(&index->arena, struct type_parameters);
        for (size_t i = 0; i < declared.count; i++) {
            unsigned variance = (unsigned)(declaration->variances[i] - '0');
            VEC_PUSH(&index->arena, *parameters, declared.items[i]);
            parameters->items[i].variance =
                variance < VARIANCE_UNKNOWN ? variance : VARIANCE_UNKNOWN;
        }
        memo->type_parameters = parameters;
    }
    return *memo->type_parameters;
}

static const struct type *receiver_type(struct index *index, const struct symbol *method,
                                        const struct signature *signature) {
    struct cstr_vec texts =
        index_texts(index, sql_term_text, VALUES(value_int(method->receiver_id)));
    const struct type *type = index_type(index, texts.count ? texts.items[0] : NULL);
    if (!signature->self_variable.data)
        return type;
    struct substitute self = {signature->self_variable, type_variable(&index->arena, STR("Self"))};
    return type_substitute(&index->arena, type, (struct substitution){&self, 1});
}

static const struct type *callable_of(struct index *index, const struct symbol *function,
                                      const struct signature *signature) {
    struct type *callable =
        type_wrapping(&index->arena, TYPE_CALLABLE, index_type(index, signature->returns.text));
    VEC_EACH (const struct parameter, parameter, signature->parameters) {
        const struct type *type = parameter->has_receiver_type
                                      ? receiver_type(index, function, signature)
                                      : index_type(index, parameter->type.text);
        VEC_PUSH(&index->arena, callable->fields,
                 (struct type_field){str_from(parameter->name), type, parameter->kind,
                                     parameter->has_default});
    }
    return callable;
}

struct types symbol_callables(struct index *index, const struct symbol *function) {
    struct types *callables = &function->memo->callables;
    if (!callables->count)
        VEC_EACH (const struct signature, signature,
                  symbol_declaration(index, function)->signatures)
            VEC_PUSH(&index->arena, *callables, callable_of(index, function, signature));
    return *callables;
}

static bool is_own_instance(struct index *index, const struct type *type,
                            const struct symbol *class) {
    if (type->kind != TYPE_NAMED || resolve_type_str(index, type->name) != class)
        return false;
    struct type_parameters parameters = symbol_type_parameters(index, class);
    for (size_t i = 0; i < type->items.count && i < parameters.count; i++) {
        const struct type *argument = type->items.items[i];
        argument = argument->kind == TYPE_UNPACK ? argument->inner : argument;
        if (argument->kind != TYPE_VARIABLE || !str_equal(argument->name, parameters.items[i].name))
            return false;
    }
    return true;
}

const struct type *symbol_explicit_self(struct index *index, const struct symbol *method,
                                        size_t overload) {
    const struct declaration *declaration = symbol_declaration(index, method);
    if (overload >= declaration->signatures.count)
        return NULL;
    const struct signature *signature = &declaration->signatures.items[overload];
    if (!signature->parameters.count || !signature->parameters.items[0].is_self)
        return NULL;
    const struct type *type = symbol_callables(index, method).items[overload]->fields.items[0].type;
    const struct type *instance = type->kind == TYPE_CLASS ? type->inner : type;
    const struct symbol *class = symbol_owner(index, method);
    bool is_self = instance->kind == TYPE_VARIABLE && str_equal(instance->name, STR("Self"));
    bool says_nothing =
        instance->kind == TYPE_ANY || is_self || !class || is_own_instance(index, instance, class);
    return says_nothing ? NULL : type;
}

const struct type *class_instance(struct index *index, struct arena *arena,
                                  const struct symbol *class) {
    return type_named(arena, str_from(class->fullname),
                      type_own_arguments(arena, symbol_type_parameters(index, class)));
}

bool class_is_dataclass(struct index *index, const struct symbol *class) {
    return class->flags & BINDING_DATACLASS &&
           !db_number(index->db, sql_is_transformed, VALUES(value_int(class->id)));
}

const struct type *type_unalias(struct index *index, struct arena *arena, const struct type *type) {
    for (int count = 0; count < MOST_ALIASES; count++) {
        const struct symbol *alias =
            type->kind == TYPE_NAMED ? resolve_type_str(index, type->name) : NULL;
        if (!alias || alias->kind != KIND_ALIAS)
            return type;
        const struct type *target = index_type(index, symbol_declaration(index, alias)->type.text);
        struct type_parameters parameters = symbol_type_parameters(index, alias);
        /* typing.Dict has no parameters, and hands its arguments on to dict. */
        if (alias->target_id && !parameters.count && type->items.count &&
            target->kind == TYPE_NAMED)
            type = type_named(arena, target->name, type->items);
        else
            type = type_substitute(arena, target, substitution_of(arena, parameters, type->items));
    }
    return &type_any;
}

const struct symbol *type_class(struct index *index, const struct type *type) {
    bool has_name = type->kind == TYPE_NAMED || type->kind == TYPE_LITERAL;
    if (!has_name && type->kind != TYPE_TUPLE)
        return NULL;
    const struct symbol *class =
        resolve_type_str(index, has_name ? type->name : STR("builtins.tuple"));
    return class && class->kind == KIND_CLASS ? class : NULL;
}

/* A fixed tuple is a tuple of whatever it holds. */
static struct types arguments_of(struct arena *arena, const struct type *type) {
    if (type->kind != TYPE_TUPLE)
        return type->items;
    struct types elements = {0};
    VEC_EACH (const struct type *, item, type->items) {
        const struct type *inner = (*item)->kind == TYPE_UNPACK ? (*item)->inner : NULL;
        bool is_open = inner && type_is_named(inner, STR("builtins.tuple")) && inner->items.count;
        VEC_PUSH(arena, elements, is_open ? inner->items.items[0] : inner ? &type_any : *item);
    }
    struct types arguments = {0};
    VEC_PUSH(arena, arguments, type_union(arena, elements));
    return arguments;
}

static const struct type *as_ancestor(struct index *index, struct arena *arena,
                                      const struct type *type, const struct symbol *ancestor,
                                      int depth);

/* What a class is of a generic ancestor, in its own type variables. */
static const struct type *inherited_form(struct index *index, const struct symbol *class,
                                         const struct symbol *ancestor, int depth) {
    struct arena *arena = &index->arena;
    struct map *known = &memo_of_class(index, class)->as_ancestor;
    const struct type *form = map_get(known, symbol_key(ancestor));
    if (form)
        return form;
    /* This stands if no base leads there, and ends any loop of bases. */
    form = type_named(arena, str_from(ancestor->fullname), (struct types){0});
    map_put(known, arena, symbol_key(ancestor), (void *)form);
    const struct declaration *declaration = symbol_declaration(index, class);
    for (size_t i = 0; i < declaration->bases.count && depth < MOST_BASE_DEPTH; i++) {
        const struct type *base = index_type(index, declaration->bases.items[i].type.text);
        const struct type *found = as_ancestor(index, arena, base, ancestor, depth + 1);
        if (found) {
            map_put(known, arena, symbol_key(ancestor), (void *)found);
            return found;
        }
    }
    return form;
}

static const struct type *as_ancestor(struct index *index, struct arena *arena,
                                      const struct type *type, const struct symbol *ancestor,
                                      int depth) {
    const struct symbol *class = type_class(index, type);
    if (class == ancestor)
        return type->kind == TYPE_NAMED
                   ? type
                   : type_named(arena, str_from(class->fullname), arguments_of(arena, type));
    if (!class || !symbol_inherits(index, class, ancestor->fullname))
        return NULL;
    if (!symbol_declaration(index, ancestor)->type_parameters)
        return type_named(arena, str_from(ancestor->fullname), (struct types){0});
    return type_substitute(
        arena, inherited_form(index, class, ancestor, depth),
        substitution_of(arena, symbol_type_parameters(index, class), arguments_of(arena, type)));
}

const struct type *type_as_ancestor(struct index *index, struct arena *arena,
                                    const struct type *type, const struct symbol *ancestor) {
    return ancestor ? as_ancestor(index, arena, type, ancestor, 0) : NULL;
}
