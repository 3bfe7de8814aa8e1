/* A property, or a variable that may hold a descriptor or a function. */
#include "semantic/typing/view/viewing.h"

#include "python/parse.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/written.h"
#include "semantic/typing/value.h"

void view_property(struct viewing *viewing) {
    struct member *member = &viewing->member;
    const struct declaration *declaration =
        symbol_declaration(viewing->view.index, viewing->definition);
    member->type = viewing_declared(viewing, declaration->type.text);
    member->calls = viewing_calls(viewing, member->type);
    if (declaration->receiver && !viewing->view.ignores_details)
        member->receiver = index_type(viewing->view.index, declaration->receiver);
    member->has_own_setter = declaration->setter.text && !viewing->view.ignores_details;
    if (viewing->definition->flags & BINDING_SETTABLE)
        member->setter = member->has_own_setter
                             ? viewing_declared(viewing, declaration->setter.text)
                             : member->type;
}

static const struct syntax *assigned_value(const struct viewing *viewing) {
    if (viewing->view.ignores_sources || viewing->depth >= VIEWING_MOST_DEPTH)
        return NULL;
    struct written_place place = written_place(viewing->view.index, viewing->definition);
    return place.value && !(place.flags & (PLACE_VALUE_CUT | PLACE_REASSIGNED))
               ? parse_expression(viewing->arena, str_from(place.value))
               : NULL;
}

/* The def that a bare name stands for in a class or a module. `name` may be NULL. */
static const struct symbol *def_named(const struct viewing *viewing, const struct symbol *scope,
                                      const struct syntax *name) {
    struct index *index = viewing->view.index;
    if (!syntax_is(name, SYNTAX_NAME))
        return NULL;
    const struct symbol *found = resolve_links(index, symbol_entry(index, scope, name->name));
    return found && (found->kind == KIND_FUNCTION || found->kind == KIND_METHOD ||
                     found->kind == KIND_PROPERTY)
               ? found
               : NULL;
}

static const struct syntax *argument_of(const struct syntax *call, size_t position,
                                        struct str keyword) {
    SYNTAX_EACH_FROM (argument, call, 1)
        if (syntax_is(argument, SYNTAX_KEYWORD) && str_equal(argument->name, keyword))
            return argument->child[0];
    const struct syntax *argument = position + 1 < call->count ? call->child[position + 1] : NULL;
    return syntax_is(argument, SYNTAX_KEYWORD) ? NULL : argument;
}

static const struct symbol *half_named(const struct viewing *viewing, const struct syntax *name) {
    const struct symbol *method = def_named(viewing, viewing->class, name);
    return method ? method : def_named(viewing, viewing->class->module->symbol, name);
}

static const struct type *bound_callable(const struct viewing *viewing,
                                         const struct symbol *function) {
    struct call_forms forms = function ? view_at(viewing->view, function, viewing->depth + 1).calls
                                       : (struct call_forms){0};
    if (forms.count && function->kind == KIND_FUNCTION)
        viewing_bind(viewing, forms.items);
    return forms.count ? forms.items->callable : NULL;
}

/* mypy knows only that it is a `property`. The rest is in the source. */
static void view_property_call(struct viewing *viewing, const struct symbol *property) {
    struct member *member = &viewing->member;
    const struct syntax *call = assigned_value(viewing);
    *member = (struct member){KIND_PROPERTY, &type_any, &type_any, .is_opaque = true,
                              .hides_setter = true};
    if (!value_is_call_of(call, str_from(property->name)))
        return;
    SYNTAX_EACH (argument, call)
        if (argument->kind == SYNTAX_STARRED || argument->kind == SYNTAX_DOUBLE_STARRED)
            return;
    member->hides_setter = false;
    const struct syntax *set = argument_of(call, 1, STR("fset"));
    member->source = half_named(viewing, argument_of(call, 0, STR("fget")));
    member->setter_source = half_named(viewing, set);
    const struct type *getter = bound_callable(viewing, member->source);
    const struct type *setter = bound_callable(viewing, member->setter_source);
    member->is_opaque = !getter;
    member->type = getter ? getter->inner : &type_any;
    member->has_own_setter = setter && setter->fields.count;
    if (member->has_own_setter)
        member->setter = setter->fields.items->type;
    else if (!set || syntax_is(set, SYNTAX_NONE))
        member->setter = NULL;
}

/* mypy gives a method that is bound already the same type as a function. Only its first parameter
 * shows that it is not waiting for an instance of this class. */
static enum binds binds_of_first(const struct viewing *viewing, const struct type *callable) {
    struct index *index = viewing->view.index;
    if (!callable->fields.count)
        return BINDS_NOTHING;
    const struct type *first = viewing_unaliased(viewing, callable->fields.items->type);
    const struct symbol *wanted =
        type_class(index, first->kind == TYPE_CLASS ? first->inner : first);
    if (wanted && !(wanted->flags & BINDING_PROTOCOL) &&
        !symbol_inherits(index, viewing->class, wanted->fullname))
        return BINDS_NOTHING;
    return first->kind == TYPE_CLASS ? BINDS_CLASS : BINDS_INSTANCE;
}

/* As in `alias = method`. */
static void view_assigned_function(struct viewing *viewing) {
    struct member *member = &viewing->member;
    const struct symbol *source = def_named(
        viewing, symbol_owner(viewing->view.index, viewing->definition), assigned_value(viewing));
    if (source) {
        *member = view_at(viewing->view, source, viewing->depth + 1);
        member->source = source;
        return;
    }
    *member = (struct member){viewing->class ? KIND_METHOD : KIND_FUNCTION, .calls = member->calls};
    if (viewing->class && member->calls.count)
        member->binds = binds_of_first(viewing, member->calls.items->callable);
    for (size_t i = 0; i < member->calls.count && member->binds != BINDS_NOTHING; i++)
        viewing_bind(viewing, &member->calls.items[i]);
    member->type = type_of_calls(viewing->arena, member->calls);
}

/* `property`, or a subclass that is made and read in the same way. */
static bool is_plain_property(struct index *index, const struct symbol *class) {
    if (!symbol_inherits(index, class, "builtins.property"))
        return false;
    const struct symbol *halves[] = {resolve_member(index, class, "__init__"),
                                     resolve_member(index, class, "__get__")};
    for (size_t i = 0; i < COUNT_OF(halves); i++)
        if (halves[i] && !cstr_starts_with(halves[i]->fullname, "builtins."))
            return false;
    return true;
}

void view_variable(struct viewing *viewing) {
    struct member *member = &viewing->member;
    unsigned flags = viewing->definition->flags;
    const struct type *type = viewing_declared(
        viewing, symbol_declaration(viewing->view.index, viewing->definition)->type.text);
    bool is_on_instance = flags & BINDING_SET_ON_SELF;
    const struct symbol *class = type_class(viewing->view.index, type);
    if (viewing->class && !is_on_instance && class &&
        is_plain_property(viewing->view.index, class)) {
        view_property_call(viewing, class);
        return;
    }
    if (is_on_instance || !viewing_read_descriptor(viewing, type))
        member->type = member->setter = type;
    if (flags & (BINDING_FINAL | BINDING_READ_ONLY))
        member->setter = NULL;
    member->calls = viewing_calls(viewing, member->type);
    if (!is_on_instance && flags & (BINDING_INFERRED | BINDING_CLASS_VARIABLE) &&
        viewing_is_function(viewing, type))
        view_assigned_function(viewing);
}
