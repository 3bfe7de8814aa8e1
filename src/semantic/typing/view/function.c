/* A def, with its overloads and what its decorators make of it. */
#include "semantic/typing/view/viewing.h"

#include "semantic/typing/signature.h"

static struct call_form written_form(const struct viewing *viewing, size_t overload) {
    struct index *index = viewing->view.index;
    const struct symbol *function = viewing->definition;
    const struct signature *signature =
        &symbol_declaration(index, function)->signatures.items[overload];
    const struct type *receiver = symbol_explicit_self(index, function, overload);
    struct call_form form = {symbol_callables(index, function).items[overload],
                             receiver,
                             index_type_parameters(index, signature->type_parameters),
                             TRUST_DECLARED,
                             function,
                             overload};
    if (function->flags & BINDING_ASYNC && !signature->returns.text)
        form.callable = callable_with_result(
            viewing->arena, form.callable,
            type_named(viewing->arena, STR("typing.Coroutine"), (struct types){0}));
    if (signature->parameters.count && signature->parameters.items->is_self)
        viewing_bind(viewing, &form);
    form.callable = type_substitute(viewing->arena, form.callable, viewing->substitution);
    return form;
}

static bool has_same_names(struct type_fields a, struct type_fields b) {
    for (size_t i = 0; i < a.count && a.count == b.count; i++)
        if (!str_equal(a.items[i].name, b.items[i].name))
            return false;
    return a.count == b.count;
}

/* Adds a call that a decorator gives, with all that the def under it can add. */
static void add_decorated_form(struct viewing *viewing, struct call_form form,
                               struct call_form written, enum trust trust) {
    if (signature_takes_anything(form.callable) && !signature_takes_anything(written.callable)) {
        const struct type *result = form.callable->inner;
        form = written;
        form.trust = trust;
        if (result->kind != TYPE_ANY)
            form.callable = callable_with_result(viewing->arena, form.callable, result);
    } else if (has_same_names(form.callable->fields, written.callable->fields)) {
        written.callable = form.callable;
        form = written;
    }
    VEC_PUSH(viewing->arena, viewing->member.calls, form);
}

static void add_decorated(struct viewing *viewing, const struct type *result,
                          struct call_form written) {
    struct member *member = &viewing->member;
    if (result->kind == TYPE_ANY) {
        written.trust = TRUST_LIKELY;
        VEC_PUSH(viewing->arena, member->calls, written);
        return;
    }
    bool is_function = viewing_is_function(viewing, result);
    bool needs_binding = is_function && written.bound;
    if (!is_function && !viewing_read_descriptor(viewing, result)) {
        member->kind = viewing->class ? KIND_ATTRIBUTE : KIND_VARIABLE;
        member->type = member->setter = result;
    } else if (member->kind == KIND_PROPERTY && member->type->kind == TYPE_ANY) {
        member->type = written.callable->inner;
    }
    struct call_forms forms = viewing_calls(viewing, member->type ? member->type : result);
    bool passes_on = is_function || member->kind == KIND_METHOD ||
                     viewing_is_instance(viewing, result, "functools._lru_cache_wrapper");
    VEC_EACH (struct call_form, form, forms) {
        if (needs_binding)
            viewing_bind(viewing, form);
        if (member->kind == KIND_PROPERTY)
            VEC_PUSH(viewing->arena, member->calls, *form);
        else
            add_decorated_form(viewing, *form, written, passes_on ? TRUST_LIKELY : TRUST_GUESSED);
    }
}

void view_function(struct viewing *viewing) {
    const struct symbol *function = viewing->definition;
    struct member *member = &viewing->member;
    const struct declaration *declaration = symbol_declaration(viewing->view.index, function);
    /* Python gives these their decorator by itself, and releases of mypy differ on them. */
    bool is_implied = cstr_equal(function->name, "__new__") ||
                      cstr_equal(function->name, "__init_subclass__") ||
                      cstr_equal(function->name, "__class_getitem__");
    if (viewing->class)
        member->binds = is_implied || function->flags & BINDING_CLASS_METHOD ? BINDS_CLASS
                        : function->flags & BINDING_STATIC                   ? BINDS_NOTHING
                                                                             : BINDS_INSTANCE;
    for (size_t i = 0; i < declaration->signatures.count; i++) {
        const char *decorated = declaration->signatures.items[i].decorated.text;
        struct call_form written = written_form(viewing, i);
        if (decorated && !viewing->view.ignores_details)
            add_decorated(viewing, viewing_declared(viewing, decorated), written);
        else
            VEC_PUSH(viewing->arena, member->calls, written);
    }
    if (!member->type)
        member->type = type_of_calls(viewing->arena, member->calls);
}
