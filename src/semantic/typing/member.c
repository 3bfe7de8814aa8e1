#include "semantic/typing/member.h"

#include "semantic/symbols/members.h"
#include "semantic/symbols/resolve.h"
#include "semantic/typing/view/viewing.h"

static bool passes_anything_on(struct index *index, const struct symbol *method) {
    struct types callables = symbol_callables(index, method);
    struct type_fields fields =
        callables.count == 1 ? callables.items[0]->fields : (struct type_fields){0};
    return fields.count == 3 && fields.items[1].kind == PARAMETER_VAR_POSITIONAL &&
           fields.items[2].kind == PARAMETER_VAR_KEYWORD;
}

/* Python calls both. As in mypy, the nearer one speaks for the two, unless it takes anything. */
const struct symbol *member_constructor(struct index *index, const struct symbol *class) {
    const struct symbol *nearer = NULL;
    struct symbols ancestry = members_ancestry(index, class);
    VEC_EACH (const struct symbol *, ancestor, ancestry) {
        const struct symbol *halves[] = {symbol_entry(index, *ancestor, STR("__init__")),
                                         symbol_entry(index, *ancestor, STR("__new__"))};
        if (cstr_equal((*ancestor)->fullname, "builtins.object"))
            return nearer || class->flags & BINDING_UNKNOWN_BASE ? nearer : halves[0];
        for (size_t i = 0; i < COUNT_OF(halves); i++) {
            const struct symbol *half = resolve_links(index, halves[i]);
            if (!half || (nearer && cstr_equal(nearer->name, half->name)))
                continue;
            if (!passes_anything_on(index, half))
                return half;
            if (nearer)
                return nearer;
            nearer = half;
        }
    }
    return nearer;
}

static void view_class(struct viewing *viewing) {
    struct viewpoint view = viewing->view;
    const struct symbol *class = viewing->definition;
    if (!view.instance || type_class(view.index, view.instance) != class)
        view.instance = class_instance(view.index, viewing->arena, class);
    viewing->member.type = type_wrapping(viewing->arena, TYPE_CLASS, view.instance);
    const struct symbol *constructor = member_constructor(view.index, class);
    if (constructor && viewing->depth < VIEWING_MOST_DEPTH)
        viewing->member.calls = view_at(view, constructor, viewing->depth + 1).calls;
    VEC_EACH (struct call_form, form, viewing->member.calls) {
        form->callable = callable_with_result(viewing->arena, form->callable, view.instance);
        form->receiver = NULL; /* Here it says what is made, and rules out no call. */
    }
}

static struct substitution arguments_for(const struct viewing *viewing) {
    struct index *index = viewing->view.index;
    struct type_parameters parameters = symbol_type_parameters(index, viewing->class);
    const struct type *seen =
        parameters.count
            ? type_as_ancestor(index, viewing->arena, viewing->view.instance, viewing->class)
            : NULL;
    return seen ? substitution_of(viewing->arena, parameters, seen->items)
                : (struct substitution){0};
}

struct member view_at(struct viewpoint view, const struct symbol *definition, int depth) {
    struct viewing viewing = {view, &view.index->arena, definition, .depth = depth,
                              .member = {definition->kind}};
    viewing.class = symbol_is_member(definition) ? symbol_owner(view.index, definition) : NULL;
    if (viewing.class && view.instance)
        viewing.substitution = arguments_for(&viewing);
    switch (definition->kind) {
    case KIND_FUNCTION:
    case KIND_METHOD:
        view_function(&viewing);
        break;
    case KIND_PROPERTY:
        view_property(&viewing);
        break;
    case KIND_VARIABLE:
    case KIND_ATTRIBUTE:
        view_variable(&viewing);
        break;
    case KIND_CLASS:
        view_class(&viewing);
        break;
    default:
        viewing.member.type = &type_any;
    }
    return viewing.member;
}

struct member member_view(const struct viewpoint *view, const struct symbol *definition) {
    return view_at(*view, definition, 0);
}

bool member_is_enumerated(struct index *index, const struct symbol *entry) {
    const struct symbol *owner = entry->kind == KIND_ATTRIBUTE ? symbol_owner(index, entry) : NULL;
    return owner && owner->flags & BINDING_ENUM && entry->name[0] != '_' &&
           !(entry->flags & (BINDING_SET_ON_SELF | BINDING_SYNTHETIC)) &&
           entry->flags & (BINDING_INFERRED | BINDING_FINAL | BINDING_HAS_VALUE) &&
           !type_is_named(index_type(index, symbol_declaration(index, entry)->type.text),
                          STR("enum.nonmember"));
}
