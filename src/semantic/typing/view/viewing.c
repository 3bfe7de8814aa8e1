#include "semantic/typing/view/viewing.h"

#include "semantic/symbols/resolve.h"
#include "semantic/typing/signature.h"

const struct type *viewing_unaliased(const struct viewing *viewing, const struct type *type) {
    return type_unalias(viewing->view.index, viewing->arena, type);
}

const struct type *viewing_declared(const struct viewing *viewing, const char *text) {
    return type_substitute(viewing->arena, index_type(viewing->view.index, text),
                           viewing->substitution);
}

const struct type *callable_with_result(struct arena *arena, const struct type *callable,
                                        const struct type *result) {
    struct type *copy = type_new(arena, TYPE_CALLABLE);
    *copy = *callable;
    copy->inner = result;
    return copy;
}

static const struct type *renaming(struct arena *arena, const struct type *type, struct str name,
                                   const struct type *meant) {
    return type_substitute(arena, type,
                           (struct substitution){&(struct substitute){name, meant}, 1});
}

void viewing_bind(const struct viewing *viewing, struct call_form *form) {
    struct type_fields fields = form->callable->fields;
    if (!fields.count || !signature_is_positional(fields.items))
        return;
    struct type *bound = type_new(viewing->arena, TYPE_CALLABLE);
    *bound = *form->callable;
    bound->fields = (struct type_fields){fields.items + 1, fields.count - 1, fields.count - 1};
    form->callable = bound;
    form->bound++;

    const struct type *self = fields.items->type;
    self = self->kind == TYPE_CLASS ? self->inner : self;
    if (self->kind == TYPE_VARIABLE) {
        form->callable =
            renaming(viewing->arena, bound, self->name, type_variable(viewing->arena, STR("Self")));
        form->receiver = NULL;
    }
}

/* A special method of the object that a definition holds. */
static struct call_forms methods_of(const struct viewing *viewing, const struct type *object,
                                    const char *name) {
    struct viewpoint view = viewing->view;
    view.instance = viewing_unaliased(viewing, object);
    const struct symbol *class = type_class(view.index, view.instance);
    const struct symbol *method =
        class && viewing->depth < VIEWING_MOST_DEPTH
            ? resolve_links(view.index, resolve_member(view.index, class, name))
            : NULL;
    struct call_forms forms = {0};
    if (method && method->kind != KIND_MODULE)
        forms = view_at(view, method, viewing->depth + 1).calls;
    VEC_EACH (struct call_form, form, forms)
        form->callable = renaming(viewing->arena, form->callable, STR("Self"), object);
    return forms;
}

struct call_forms viewing_calls(const struct viewing *viewing, const struct type *type) {
    const struct type *target = viewing_unaliased(viewing, type);
    if (target->kind != TYPE_CALLABLE && target->kind != TYPE_OVERLOADED)
        return methods_of(viewing, type, "__call__");
    struct types callables =
        target->kind == TYPE_OVERLOADED ? target->items : (struct types){&target, 1};
    struct call_forms forms = {0};
    VEC_EACH (const struct type *, callable, callables)
        if ((*callable)->kind == TYPE_CALLABLE)
            VEC_PUSH(viewing->arena, forms, (struct call_form){*callable});
    return forms;
}

bool viewing_is_function(const struct viewing *viewing, const struct type *type) {
    enum type_kind kind = viewing_unaliased(viewing, type)->kind;
    return kind == TYPE_CALLABLE || kind == TYPE_OVERLOADED;
}

bool viewing_is_instance(const struct viewing *viewing, const struct type *type,
                         const char *fullname) {
    const struct symbol *class = type_class(viewing->view.index, viewing_unaliased(viewing, type));
    return class && symbol_inherits(viewing->view.index, class, fullname);
}

/* A method's own variables are solved at each access, so nothing is known of them here. */
static const struct type *erased(const struct viewing *viewing, const struct call_form *form,
                                 const struct type *type) {
    return type_substitute(viewing->arena, type,
                           substitution_of(viewing->arena, form->variables, (struct types){0}));
}

bool viewing_read_descriptor(struct viewing *viewing, const struct type *object) {
    struct member *member = &viewing->member;
    struct call_forms getters =
        viewing->class ? methods_of(viewing, object, "__get__") : (struct call_forms){0};
    if (!getters.count)
        return false;
    member->kind = KIND_PROPERTY;
    member->type = &type_any;
    for (size_t i = getters.count; i-- > 0;) { /* The one that takes None is for the class. */
        const struct type *getter = getters.items[i].callable;
        if (!getter->fields.count || getter->fields.items->type->kind != TYPE_NONE)
            member->type = erased(viewing, &getters.items[i], getter->inner);
    }
    struct call_forms setters = methods_of(viewing, object, "__set__");
    struct types taken = {0};
    VEC_EACH (const struct call_form, setter, setters)
        if (setter->callable->fields.count > 1)
            VEC_PUSH(viewing->arena, taken,
                     erased(viewing, setter, setter->callable->fields.items[1].type));
    member->has_own_setter = taken.count;
    member->setter = taken.count ? type_union(viewing->arena, taken) : member->type;
    if (viewing_is_function(viewing, member->type)) {
        member->kind = KIND_METHOD;
        member->binds =
            viewing_is_instance(viewing, object, "builtins.staticmethod")  ? BINDS_NOTHING
            : viewing_is_instance(viewing, object, "builtins.classmethod") ? BINDS_CLASS
                                                                           : BINDS_INSTANCE;
    }
    return true;
}

const struct type *type_of_calls(struct arena *arena, struct call_forms forms) {
    if (forms.count < 2)
        return forms.count ? forms.items->callable : &type_any;
    struct type *overloaded = type_new(arena, TYPE_OVERLOADED);
    VEC_EACH (const struct call_form, form, forms)
        VEC_PUSH(arena, overloaded->items, form->callable);
    return overloaded;
}
