#include "indexer/rows/declaration.h"

#include "base/map.h"
#include "base/utf8.h"
#include "semantic/types/text.h"

void declarer_release(struct declarer *declarer) {
    arena_release(&declarer->translator.arena);
    buf_release(&declarer->text);
}

static unsigned binding_flags(const struct node *node) {
    static const struct {
        unsigned model, binding;
    } pairs[] = {
        {IS_INFERRED, BINDING_INFERRED},
        {IS_ABSTRACT, BINDING_ABSTRACT},
        {IS_FINAL, BINDING_FINAL},
        {IS_ASYNC, BINDING_ASYNC},
        {IS_STATIC, BINDING_STATIC},
        {IS_CLASS_METHOD, BINDING_CLASS_METHOD},
        {IS_SETTABLE, BINDING_SETTABLE},
        {IS_CLASS_VARIABLE, BINDING_CLASS_VARIABLE},
        {IS_FOREIGN, BINDING_FOREIGN},
        {IS_PROTOCOL, BINDING_PROTOCOL},
        {IS_ENUM, BINDING_ENUM},
        {IS_NAMED_TUPLE, BINDING_NAMED_TUPLE},
        {IS_NEW_TYPE, BINDING_NEW_TYPE},
        {HAS_UNKNOWN_BASE, BINDING_UNKNOWN_BASE},
        {IS_DATACLASS, BINDING_DATACLASS},
        {IS_FROZEN, BINDING_FROZEN},
        {IS_TRANSFORMER, BINDING_TRANSFORMER},
        {IS_RUNTIME_CHECKABLE, BINDING_RUNTIME_CHECKABLE},
    };
    unsigned flags = node->abstract_status == STATUS_ABSTRACT ? BINDING_ABSTRACT : 0;
    for (size_t i = 0; node->head.flags && i < COUNT_OF(pairs); i++)
        flags |= node->head.flags & pairs[i].model ? pairs[i].binding : 0;
    return flags;
}

/* The take_ functions move what has been translated and printed into the arena. */
static struct str take_text(struct declarer *declarer) {
    struct str text = buf_str(&declarer->text);
    text = utf8_storable(declarer->arena, text.len ? text : (struct str){0});
    translator_clear(&declarer->translator);
    buf_clear(&declarer->text);
    return text;
}

static struct typing take_unmentioned_type(struct declarer *declarer, const struct type *type) {
    if (type)
        type_print(&declarer->text, type);
    struct typing typing = {term_make(declarer->arena, buf_str(&declarer->text)),
                            declarer->translator.any_causes};
    translator_clear(&declarer->translator);
    buf_clear(&declarer->text);
    return typing;
}

static void mention(struct declarer *declarer, enum role role, struct str name) {
    /* This saves most repeats at a bounded cost. The table's key drops the rest. */
    enum { RECENT = 16 };
    struct declaration_row *declaration = declarer->declaration;
    size_t count = declaration->mentions.count;
    for (size_t i = count > RECENT ? count - RECENT : 0; i < count; i++) {
        const struct mention_row *earlier = &declaration->mentions.items[i];
        if (earlier->role == role && str_equal(earlier->target.text, name))
            return;
    }
    VEC_PUSH(declarer->arena, declaration->mentions,
             (struct mention_row){role, term_make(declarer->arena, name)});
}

/* `type` is NULL if it has been printed already. */
static struct typing take_type(struct declarer *declarer, const struct type *type, enum role role) {
    VEC_EACH (struct str, name, declarer->translator.named)
        mention(declarer, role, *name);
    return take_unmentioned_type(declarer, type);
}

static struct typing typing_of(struct declarer *declarer, const struct mypy_type *type,
                               enum role role) {
    if (!type)
        return (struct typing){.any_causes = CAUSE_NO_ANNOTATION};
    return take_type(declarer, translate(&declarer->translator, type), role);
}

static void add_detail(struct declarer *declarer, enum detail role, size_t overload,
                       const struct type *type) {
    VEC_PUSH(declarer->arena, declarer->declaration->details,
             (struct detail_row){role, overload, take_unmentioned_type(declarer, type)});
}

static struct str type_parameters_of(struct declarer *declarer, struct mypy_types variables) {
    type_print_parameters(&declarer->text, translate_variables(&declarer->translator, variables));
    return take_text(declarer);
}

static struct str variances_of(struct declarer *declarer, struct mypy_types variables) {
    struct type_parameters parameters = translate_variables(&declarer->translator, variables);
    VEC_EACH (const struct type_parameter, parameter, parameters)
        buf_add_char(&declarer->text, (char)('0' + parameter->variance));
    return take_text(declarer);
}

/* mypy stores "function m.f is deprecated: MESSAGE". */
static struct str deprecation_of(struct declarer *declarer, const struct node *node) {
    const struct str lead = STR(" is deprecated: ");
    struct str text = node->deprecation;
    if (text.data && declarer->translator.omits_values)
        return STR("");
    for (size_t at = 0; at < text.len; at++)
        if (str_starts_with(str_slice(text, at, text.len), lead))
            return utf8_storable(declarer->arena, str_slice(text, at + lead.len, text.len));
    return utf8_storable(declarer->arena, text);
}

static bool is_annotated(const struct mypy_type *type) {
    return type && !(type->head.class == MYPY_ANY && type->number == ANY_UNANNOTATED);
}

static const struct mypy_type *callable_of(const struct node *function) {
    return mypy_type_is(function->type, MYPY_CALLABLE) ? function->type : NULL;
}

static struct typing return_of(struct declarer *declarer, const struct mypy_type *callable,
                               enum role role) {
    if (!callable || !is_annotated(callable->inner))
        return (struct typing){.any_causes = CAUSE_NO_ANNOTATION};
    return take_type(declarer, translate_return(&declarer->translator, callable), role);
}

/* The type of `self` goes to the binding, so that methods of different classes can share a
 * declaration. An overload with a `self` of another type keeps its own. */
static void declare_self(struct declarer *declarer, const struct type *declared,
                         struct parameter_row *parameter, struct binding_row *binding) {
    parameter->flags |= PARAMETER_IS_SELF;
    if (!declared)
        return;
    struct term type = take_unmentioned_type(declarer, declared).term;
    if (!binding->receiver.text.data)
        binding->receiver = type;
    if (type.digest == binding->receiver.digest)
        parameter->flags |= PARAMETER_HAS_RECEIVER_TYPE;
    else
        parameter->type.term = type;
}

static void declare_parameters(struct declarer *declarer, const struct node *function,
                               bool has_self, struct signature_row *signature,
                               struct binding_row *binding) {
    const struct mypy_type *callable = callable_of(function);
    bool type_differs = callable && callable->kinds.count != function->kinds.count;
    struct int_list kinds = type_differs ? callable->kinds : function->kinds;
    struct str_list names = type_differs ? callable->names : function->names;
    for (size_t i = 0; i < kinds.count && i < names.count; i++) {
        struct type_field argument = translate_argument(kinds, names, i);
        struct parameter_row parameter = {term_make(declarer->arena, argument.name), argument.kind,
                                          argument.has_default ? PARAMETER_HAS_DEFAULT : 0};
        bool is_typed = callable && is_annotated(mypy_type_at(callable->items, i));
        const struct type *type =
            is_typed ? translate_parameter(&declarer->translator, callable, i) : NULL;
        if (i == 0 && has_self && argument.kind <= PARAMETER_POSITIONAL)
            declare_self(declarer, type, &parameter, binding);
        else if (type)
            parameter.type = take_type(declarer, type, ROLE_PARAMETER);
        else
            parameter.type.any_causes = CAUSE_NO_ANNOTATION;
        VEC_PUSH(declarer->arena, signature->parameters, parameter);
    }
}

static void mark_separators(struct signature_row *signature) {
    enum parameter_kind previous = PARAMETER_NONE;
    for (size_t i = 0; i < signature->parameters.count; i++) {
        struct parameter_row *parameter = &signature->parameters.items[i];
        bool is_last = i + 1 == signature->parameters.count;
        if (parameter_has_star_between(previous, parameter->kind))
            parameter->flags |= PARAMETER_FOLLOWS_STAR;
        if (parameter_has_slash_between(parameter->kind,
                                        is_last ? PARAMETER_NONE : parameter[1].kind))
            parameter->flags |= PARAMETER_PRECEDES_SLASH;
        previous = parameter->kind;
    }
}

/* The function as it was written, before any decorator. */
static const struct node *undecorated(const struct node *node) {
    return node->head.class == NODE_DECORATOR && node->inner ? node->inner : node;
}

static void declare_signature(struct declarer *declarer, const struct node *function, bool has_self,
                              struct binding_row *binding) {
    const struct mypy_type *callable = callable_of(function);
    struct signature_row signature = {.deprecation = deprecation_of(declarer, function)};
    declare_parameters(declarer, function, has_self, &signature, binding);
    mark_separators(&signature);
    signature.returns = return_of(declarer, callable, ROLE_RETURN);
    if (callable)
        signature.type_parameters = type_parameters_of(declarer, callable->variables);
    VEC_PUSH(declarer->arena, declarer->declaration->signatures, signature);
}

/* What mypy makes of a function with no annotations, if its decorators leave it alone. */
static bool is_untyped_like(const struct mypy_type *type, const struct node *function) {
    return mypy_type_is(type, MYPY_CALLABLE) && !is_annotated(type->inner) &&
           !(type->head.flags & HAS_ELLIPSIS) && type->kinds.count == function->kinds.count;
}

static void declare_decorated(struct declarer *declarer, const struct node *item, size_t overload) {
    const struct mypy_type *result = item->variable ? item->variable->type : NULL;
    if (!result || !item->inner)
        return;
    const struct type *decorated = translate(&declarer->translator, result);
    unsigned causes = declarer->translator.any_causes;
    bool is_unchanged =
        item->inner->type
            ? type_equal(decorated, translate(&declarer->translator, item->inner->type))
            : is_untyped_like(result, item->inner);
    declarer->translator.any_causes = causes;
    if (is_unchanged)
        translator_clear(&declarer->translator);
    else
        add_detail(declarer, DETAIL_DECORATED, overload, decorated);
}

/* After the getter come the setter and the deleter, in either order. */
static void declare_setter(struct declarer *declarer, struct node_list items) {
    for (size_t i = 1; i < items.count; i++) {
        const struct node *function = undecorated(items.items[i]);
        if (function->kinds.count < 2)
            continue;
        const struct mypy_type *callable = callable_of(function);
        if (!callable)
            declarer->translator.any_causes = CAUSE_NO_ANNOTATION;
        add_detail(declarer, DETAIL_SETTER, 0,
                   callable ? translate_parameter(&declarer->translator, callable, 1) : &type_any);
        return;
    }
}

/* Only where it gives the class an argument, as in `self: Box[int]`. */
static void declare_receiver(struct declarer *declarer, const struct mypy_type *getter) {
    if (!getter || !getter->kinds.count)
        return;
    const struct type *self = translate_parameter(&declarer->translator, getter, 0);
    VEC_EACH (const struct type *, argument, self->items) {
        if ((*argument)->kind != TYPE_VARIABLE && (*argument)->kind != TYPE_UNPACK &&
            (*argument)->kind != TYPE_PARAMETERS) {
            add_detail(declarer, DETAIL_RECEIVER, 0, self);
            return;
        }
    }
    translator_clear(&declarer->translator);
}

static void declare_function(struct declarer *declarer, const struct node *symbol, bool is_member,
                             struct binding_row *binding) {
    struct declaration_row *declaration = declarer->declaration;
    struct node *node = symbol->inner;
    struct node_list items =
        node->head.class == NODE_OVERLOADS ? node->children : (struct node_list){&node, 1};
    binding->kind = is_member ? KIND_METHOD : KIND_FUNCTION;
    if (!items.count)
        return;
    const struct node *first = undecorated(items.items[0]);
    binding->flags |= binding_flags(first);
    bool is_property = is_member && first->head.flags & IS_PROPERTY;
    if (items.count == 1 || is_property)
        declaration->deprecation = deprecation_of(declarer, first);

    if (is_property) {
        const struct node *variable = items.items[0]->variable;
        binding->kind = KIND_PROPERTY;
        binding->flags |= variable ? binding_flags(variable) & BINDING_SETTABLE : 0;
        declaration->type = return_of(declarer, callable_of(first), ROLE_TYPE);
        declare_receiver(declarer, callable_of(first));
        if (binding->flags & BINDING_SETTABLE)
            declare_setter(declarer, items);
        return;
    }
    /* Python makes __new__ static by itself, and still passes it the class. */
    bool has_self =
        is_member && (!(first->head.flags & IS_STATIC) || str_equal(symbol->name, STR("__new__")));
    for (size_t i = 0; i < items.count; i++) {
        declare_signature(declarer, undecorated(items.items[i]), has_self, binding);
        declare_decorated(declarer, items.items[i], i);
    }
}

static void declare_variable(struct declarer *declarer, const struct node *node,
                             struct binding_row *binding) {
    const struct mypy_type *type = node->type;
    declarer->declaration->type = typing_of(declarer, type, ROLE_TYPE);
    if ((node->head.flags & (IS_PROPERTY | IS_SETTABLE)) == IS_PROPERTY)
        binding->flags |= BINDING_READ_ONLY;
    if (binding->kind == KIND_ATTRIBUTE && node->head.flags & HAS_VALUE)
        binding->flags |= BINDING_HAS_VALUE;
    struct literal value = node->value;
    if (!value.text.data && node->head.flags & IS_FINAL && mypy_type_is(type, MYPY_INSTANCE) &&
        mypy_type_is(type->inner, MYPY_LITERAL) && str_starts_with(type->name, STR("builtins.")))
        value = type->inner->value; /* where an enum member's is */
    if (!value.text.data || declarer->translator.omits_values)
        return;
    if (mypy_type_is(type, MYPY_LITERAL))
        type = type->fallback;
    literal_print(&declarer->text, value, type ? type->name : (struct str){0});
    declarer->declaration->value = take_text(declarer);
}

/* What an alias is only another name for, if it is that. mypy refers to a named tuple or a
 * TypedDict as it does to an alias, so only a look-up can tell whether this is a class. */
static struct str renamed_class(const struct mypy_type *target, bool has_no_arguments) {
    bool is_structural = mypy_type_is(target, MYPY_TUPLE) || mypy_type_is(target, MYPY_TYPED_DICT);
    const struct mypy_type *class = is_structural ? target->fallback : target;
    bool is_name = mypy_type_is(class, MYPY_INSTANCE) || mypy_type_is(class, MYPY_ALIAS);
    if (!is_name || (class->items.count && !has_no_arguments))
        return (struct str){0};
    bool is_anonymous = is_structural && (str_equal(class->name, STR("builtins.tuple")) ||
                                          str_ends_with(class->name, STR("._TypedDict")));
    return is_anonymous ? (struct str){0} : class->name;
}

static void declare_alias(struct declarer *declarer, const struct node *node,
                          struct binding_row *binding) {
    bool has_no_arguments = node->head.flags & HAS_NO_ARGUMENTS;
    binding->kind = KIND_ALIAS;
    binding->target = term_make(declarer->arena, renamed_class(node->type, has_no_arguments));
    declarer->declaration->type = typing_of(declarer, node->type, ROLE_ALIAS);
    if (has_no_arguments) /* Its Any arguments are filled in wherever it is used. */
        declarer->declaration->type.any_causes = 0;
    declarer->declaration->type_parameters = type_parameters_of(declarer, node->types);
}

static void declare_type_variable(struct declarer *declarer, const struct node *node) {
    struct type_parameter variable =
        translate_bound(&declarer->translator, node->type, node->types);
    type_print_bound(&declarer->text, &variable);
    if (declarer->text.len)
        declarer->declaration->type = take_type(declarer, NULL, ROLE_TYPE);
}

static struct map set_of(struct arena *arena, struct str_list list) {
    struct map set = {0};
    for (size_t i = 0; i < list.count; i++)
        map_add(&set, arena, list.items[i]);
    return set;
}

static int compare_keys(const void *a, const void *b) {
    return str_compare(((const struct key_row *)a)->name, ((const struct key_row *)b)->name);
}

/* Keys are sorted, because the binary encoding keeps no other order. */
static void declare_keys(struct declarer *declarer, const struct mypy_type *dict) {
    struct map required = set_of(declarer->arena, dict->required_keys);
    struct map readonly = set_of(declarer->arena, dict->readonly_keys);
    for (size_t i = 0; i < dict->names.count && i < dict->items.count; i++) {
        struct str name = dict->names.items[i];
        if (!name.data)
            continue;
        struct key_row key = {utf8_storable(declarer->arena, name), map_get(&required, name),
                              map_get(&readonly, name),
                              typing_of(declarer, dict->items.items[i], ROLE_TYPE)};
        VEC_PUSH(declarer->arena, declarer->declaration->keys, key);
    }
    VEC_SORT(declarer->declaration->keys, compare_keys);
}

static void declare_class(struct declarer *declarer, const struct node *node,
                          struct binding_row *binding) {
    struct arena *arena = declarer->arena;
    binding->kind = KIND_CLASS;
    for (size_t i = 0; i < node->names.count; i++)
        if (node->names.items[i].data)
            VEC_PUSH(arena, binding->ancestors, term_make(arena, node->names.items[i]));
    for (size_t i = 0; i < node->types.count; i++) {
        const struct mypy_type *base = node->types.items[i];
        if (base->name.data)
            VEC_PUSH(arena, declarer->declaration->bases,
                     (struct base_row){term_make(arena, base->name),
                                       typing_of(declarer, base, ROLE_BASE)});
    }
    if (node->metaclass)
        declarer->declaration->type = typing_of(declarer, node->metaclass, ROLE_TYPE);
    if (node->metaclass_in_use)
        add_detail(declarer, DETAIL_METACLASS, 0,
                   translate(&declarer->translator, node->metaclass_in_use));
    if (mypy_type_is(node->tuple, MYPY_TUPLE))
        add_detail(declarer, DETAIL_TUPLE, 0,
                   translate_tuple_items(&declarer->translator, node->tuple));
    if (node->inner) {
        declarer->declaration->type_parameters = type_parameters_of(declarer, node->inner->types);
        declarer->declaration->variances = variances_of(declarer, node->inner->types);
    }
    if (mypy_type_is(node->type, MYPY_TYPED_DICT)) {
        binding->flags |= BINDING_TYPED_DICT;
        declare_keys(declarer, node->type);
    }
}

void declare(struct declarer *declarer, const struct node *symbol, bool is_member,
             struct binding_row *binding) {
    struct declaration_row *declaration = ARENA_NEW(declarer->arena, struct declaration_row);
    binding->declaration = declarer->declaration = declaration;
    /* Up to mypy 0.610, the symbol itself holds an alias's target. */
    const struct node *node = symbol->type ? symbol : symbol->inner;
    switch (node->head.class) {
    case NODE_CLASS:
        declare_class(declarer, node, binding);
        break;
    case NODE_FUNCTION:
    case NODE_DECORATOR:
    case NODE_OVERLOADS:
        declare_function(declarer, symbol, is_member, binding);
        break;
    case NODE_SYMBOL:
    case NODE_ALIAS:
        declare_alias(declarer, node, binding);
        break;
    case NODE_TYPE_VAR:
    case NODE_PARAM_SPEC:
    case NODE_TYPE_VAR_TUPLE:
        binding->kind = KIND_TYPEVAR;
        declare_type_variable(declarer, node);
        break;
    default:
        binding->kind = is_member ? KIND_ATTRIBUTE : KIND_VARIABLE;
        declare_variable(declarer, node, binding);
    }
    if (node->deprecation.data)
        declaration->deprecation = deprecation_of(declarer, node);
    binding->flags |=
        binding_flags(node) | (declaration->deprecation.data ? BINDING_DEPRECATED : 0);
    binding->declaration_digest = declaration_digest(declaration);
}
