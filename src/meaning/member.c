#include "meaning/member.h"

#include "lookup/members.h"
#include "lookup/resolve.h"
#include "lookup/written.h"
#include "meaning/signature.h"
#include "python/parse.h"

/* Of aliases of aliases, and of objects whose __call__ or __get__ is such an object again. */
enum { MOST_DEPTH = 8 };

/* One definition, while it is worked out. */
struct viewing {
    struct viewpoint view;
    struct arena *arena;
    const struct symbol *definition;
    const struct symbol *class;       /* whose table holds it; or NULL */
    struct substitution substitution; /* for that class's variables */
    int depth;
    struct member member;
};

static struct member view_at(struct viewpoint view, const struct symbol *definition, int depth);

static const struct type *unaliased(const struct viewing *viewing, const struct type *type) {
    return type_unalias(viewing->view.index, viewing->arena, type);
}

static const struct type *declared(const struct viewing *viewing, const char *text) {
    return type_substitute(viewing->arena, index_type(viewing->view.index, text),
                           viewing->substitution);
}

static const struct type *with_result(struct arena *arena, const struct type *callable,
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

/* Drops the first parameter. `self: T` is the older way to write Self. */
static void bind(const struct viewing *viewing, struct call_form *form) {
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
        form.callable =
            with_result(viewing->arena, form.callable,
                        type_named(viewing->arena, STR("typing.Coroutine"), (struct types){0}));
    if (signature->parameters.count && signature->parameters.items->is_self)
        bind(viewing, &form);
    form.callable = type_substitute(viewing->arena, form.callable, viewing->substitution);
    return form;
}

/* A special method of the object that a definition holds. */
static struct call_forms methods_of(const struct viewing *viewing, const struct type *object,
                                    const char *name) {
    struct viewpoint view = viewing->view;
    view.instance = unaliased(viewing, object);
    const struct symbol *class = type_class(view.index, view.instance);
    const struct symbol *method =
        class && viewing->depth < MOST_DEPTH
            ? resolve_links(view.index, resolve_member(view.index, class, name))
            : NULL;
    struct call_forms forms = {0};
    if (method && method->kind != KIND_MODULE)
        forms = view_at(view, method, viewing->depth + 1).calls;
    VEC_EACH (struct call_form, form, forms)
        form->callable = renaming(viewing->arena, form->callable, STR("Self"), object);
    return forms;
}

static struct call_forms forms_of_type(const struct viewing *viewing, const struct type *type) {
    const struct type *target = unaliased(viewing, type);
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

static bool is_function_type(const struct viewing *viewing, const struct type *type) {
    enum type_kind kind = unaliased(viewing, type)->kind;
    return kind == TYPE_CALLABLE || kind == TYPE_OVERLOADED;
}

static bool is_instance_of(const struct viewing *viewing, const struct type *type,
                           const char *fullname) {
    const struct symbol *class = type_class(viewing->view.index, unaliased(viewing, type));
    return class && symbol_inherits(viewing->view.index, class, fullname);
}

/* A method's own variables are solved at each access, so nothing is known of them here. */
static const struct type *erased(const struct viewing *viewing, const struct call_form *form,
                                 const struct type *type) {
    return type_substitute(viewing->arena, type,
                           substitution_of(viewing->arena, form->variables, (struct types){0}));
}

/* Returns false if `object` is no descriptor. */
static bool read_descriptor(struct viewing *viewing, const struct type *object) {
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
    if (is_function_type(viewing, member->type)) {
        member->kind = KIND_METHOD;
        member->binds = is_instance_of(viewing, object, "builtins.staticmethod")  ? BINDS_NOTHING
                        : is_instance_of(viewing, object, "builtins.classmethod") ? BINDS_CLASS
                                                                                  : BINDS_INSTANCE;
    }
    return true;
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
            form.callable = with_result(viewing->arena, form.callable, result);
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
    bool is_function = is_function_type(viewing, result);
    bool needs_binding = is_function && written.bound;
    if (!is_function && !read_descriptor(viewing, result)) {
        member->kind = viewing->class ? KIND_ATTRIBUTE : KIND_VARIABLE;
        member->type = member->setter = result;
    } else if (member->kind == KIND_PROPERTY && member->type->kind == TYPE_ANY) {
        member->type = written.callable->inner;
    }
    struct call_forms forms = forms_of_type(viewing, member->type ? member->type : result);
    bool passes_on = is_function || member->kind == KIND_METHOD ||
                     is_instance_of(viewing, result, "functools._lru_cache_wrapper");
    VEC_EACH (struct call_form, form, forms) {
        if (needs_binding)
            bind(viewing, form);
        if (member->kind == KIND_PROPERTY)
            VEC_PUSH(viewing->arena, member->calls, *form);
        else
            add_decorated_form(viewing, *form, written, passes_on ? TRUST_LIKELY : TRUST_GUESSED);
    }
}

static const struct type *type_of_calls(struct arena *arena, struct call_forms forms) {
    if (forms.count < 2)
        return forms.count ? forms.items->callable : &type_any;
    struct type *overloaded = type_new(arena, TYPE_OVERLOADED);
    VEC_EACH (const struct call_form, form, forms)
        VEC_PUSH(arena, overloaded->items, form->callable);
    return overloaded;
}

static void view_function(struct viewing *viewing) {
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
            add_decorated(viewing, declared(viewing, decorated), written);
        else
            VEC_PUSH(viewing->arena, member->calls, written);
    }
    if (!member->type)
        member->type = type_of_calls(viewing->arena, member->calls);
}

static void view_property(struct viewing *viewing) {
    struct member *member = &viewing->member;
    const struct declaration *declaration =
        symbol_declaration(viewing->view.index, viewing->definition);
    member->type = declared(viewing, declaration->type.text);
    member->calls = forms_of_type(viewing, member->type);
    member->has_own_setter = declaration->setter.text && !viewing->view.ignores_details;
    if (viewing->definition->flags & BINDING_SETTABLE)
        member->setter =
            member->has_own_setter ? declared(viewing, declaration->setter.text) : member->type;
}

static const struct syntax *assigned_value(const struct viewing *viewing) {
    if (viewing->view.ignores_sources || viewing->depth >= MOST_DEPTH)
        return NULL;
    struct written_place place = written_place(viewing->view.index, viewing->definition);
    return place.value && !(place.flags & (PLACE_VALUE_CUT | PLACE_REASSIGNED))
               ? parse_expression(viewing->arena, str_from(place.value))
               : NULL;
}

/* The def that a bare name stands for beside the definition. `name` may be NULL. */
static const struct symbol *def_named(const struct viewing *viewing, const struct syntax *name) {
    struct index *index = viewing->view.index;
    if (!syntax_is(name, SYNTAX_NAME))
        return NULL;
    const struct symbol *found = resolve_links(
        index, symbol_entry(index, symbol_owner(index, viewing->definition), name->name));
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

static const struct type *first_callable(const struct viewing *viewing,
                                         const struct symbol *function) {
    struct call_forms forms = function ? view_at(viewing->view, function, viewing->depth + 1).calls
                                       : (struct call_forms){0};
    return forms.count ? forms.items->callable : NULL;
}

/* mypy knows only that it is a `property`. The rest is in the source. */
static void view_property_call(struct viewing *viewing) {
    struct member *member = &viewing->member;
    const struct syntax *call = assigned_value(viewing);
    *member = (struct member){KIND_PROPERTY, &type_any, &type_any, .is_opaque = true};
    if (!syntax_is(call, SYNTAX_CALL) || !syntax_is_name(call->child[0], STR("property")))
        return;
    const struct syntax *set = argument_of(call, 1, STR("fset"));
    member->source = def_named(viewing, argument_of(call, 0, STR("fget")));
    member->setter_source = def_named(viewing, set);
    const struct type *getter = first_callable(viewing, member->source);
    const struct type *setter = first_callable(viewing, member->setter_source);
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
    const struct type *first = unaliased(viewing, callable->fields.items->type);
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
    const struct symbol *source = def_named(viewing, assigned_value(viewing));
    if (source) {
        *member = view_at(viewing->view, source, viewing->depth + 1);
        member->source = source;
        return;
    }
    *member = (struct member){viewing->class ? KIND_METHOD : KIND_FUNCTION, .calls = member->calls};
    if (viewing->class && member->calls.count)
        member->binds = binds_of_first(viewing, member->calls.items->callable);
    for (size_t i = 0; i < member->calls.count && member->binds != BINDS_NOTHING; i++)
        bind(viewing, &member->calls.items[i]);
    member->type = type_of_calls(viewing->arena, member->calls);
}

static void view_variable(struct viewing *viewing) {
    struct member *member = &viewing->member;
    unsigned flags = viewing->definition->flags;
    const struct type *type =
        declared(viewing, symbol_declaration(viewing->view.index, viewing->definition)->type.text);
    bool is_on_instance = flags & BINDING_SET_ON_SELF;
    if (viewing->class && !is_on_instance && type_is_named(type, STR("builtins.property"))) {
        view_property_call(viewing);
        return;
    }
    if (is_on_instance || !read_descriptor(viewing, type))
        member->type = member->setter = type;
    if (flags & (BINDING_FINAL | BINDING_READ_ONLY))
        member->setter = NULL;
    member->calls = forms_of_type(viewing, member->type);
    if (!is_on_instance && flags & (BINDING_INFERRED | BINDING_CLASS_VARIABLE) &&
        is_function_type(viewing, type))
        view_assigned_function(viewing);
}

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
    if (constructor && viewing->depth < MOST_DEPTH)
        viewing->member.calls = view_at(view, constructor, viewing->depth + 1).calls;
    VEC_EACH (struct call_form, form, viewing->member.calls) {
        form->callable = with_result(viewing->arena, form->callable, view.instance);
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

static struct member view_at(struct viewpoint view, const struct symbol *definition, int depth) {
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
           entry->flags & (BINDING_INFERRED | BINDING_FINAL | BINDING_HAS_VALUE);
}
