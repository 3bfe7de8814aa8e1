#include "query/api/slots.h"

#include "python/parse.h"
#include "semantic/symbols/members.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/written.h"
#include "semantic/typing/member.h"

enum { MOST_COPIES = 10 }; /* in a row, as in `b = a` and `c = b` */

struct collector {
    struct index *index;
    bool is_strict;
    struct slots slots;
    unsigned causes; /* of them all */
};

static void add(struct collector *collector, const char *role, const char *parameter,
                struct annotation type) {
    VEC_PUSH(&collector->index->arena, collector->slots, (struct slot){role, parameter, type});
    collector->causes |= type.any_causes;
}

static void add_signature(struct collector *collector, const struct symbol *function,
                          size_t overload) {
    struct index *index = collector->index;
    const struct signature *signature =
        &symbol_declaration(index, function)->signatures.items[overload];
    for (size_t i = 0; i < signature->parameters.count; i++) {
        const struct parameter *parameter = &signature->parameters.items[i];
        if (parameter->is_self)
            continue;
        const char *name = parameter->name ? parameter->name
                                           : written_parameter(index, function, overload, i).name;
        add(collector, "parameter", name ? name : parameter_label(&index->arena, signature, i),
            parameter->type);
    }
    if (!collector->is_strict || !cstr_equal(function->name, "__init__"))
        add(collector, "return", NULL, signature->returns);
}

/* Only the causes are taken: the types are in the terms of the getter's or the setter's class. */
static void add_accessors(struct collector *collector, const struct symbol *getter,
                          const struct symbol *setter) {
    struct annotation given = {0};
    struct annotation taken = {0};
    if (getter)
        VEC_EACH (const struct signature, signature,
                  symbol_declaration(collector->index, getter)->signatures)
            given.any_causes |= signature->returns.any_causes;
    if (setter)
        VEC_EACH (const struct signature, signature,
                  symbol_declaration(collector->index, setter)->signatures)
            if (signature->parameters.count)
                taken.any_causes |=
                    signature->parameters.items[signature->parameters.count - 1].type.any_causes;
    add(collector, "return", NULL, given);
    add(collector, "setter", NULL, taken);
}

static void add_descriptor(struct collector *collector, const char *text) {
    struct index *index = collector->index;
    const struct symbol *class =
        type_class(index, type_unalias(index, &index->arena, index_type(index, text)));
    if (class)
        add_accessors(collector, resolve_links(index, resolve_member(index, class, "__get__")),
                      resolve_links(index, resolve_member(index, class, "__set__")));
}

/* Whether a decorator gives a function of which only the def under it says more. */
static bool shows_through(const struct member *member) {
    VEC_EACH (const struct call_form, form, member->calls)
        if (form->trust == TRUST_LIKELY)
            return true;
    return false;
}

/* A gap that a decorator only passes on is named where it is. */
static void add_function(struct collector *collector, const struct symbol *function,
                         const struct member *member) {
    const struct declaration *declaration = symbol_declaration(collector->index, function);
    bool needs_def = collector->is_strict || shows_through(member);
    for (size_t i = 0; i < declaration->signatures.count; i++) {
        struct annotation decorated = declaration->signatures.items[i].decorated;
        collector->causes = 0;
        if (!decorated.text || needs_def || causes_of_gaps(decorated.any_causes))
            add_signature(collector, function, i);
        if (!decorated.text || causes_of_gaps(collector->causes))
            continue;
        add(collector, "decorator", NULL, decorated);
        if (member->kind == KIND_PROPERTY)
            add_descriptor(collector, decorated.text);
    }
}

static void add_property(struct collector *collector, const struct symbol *property) {
    const struct declaration *declaration = symbol_declaration(collector->index, property);
    add(collector, "return", NULL, declaration->type);
    add(collector, "setter", NULL, declaration->setter);
}

/* mypy's flag is also set for much that is annotated, so the source comes first. */
static bool is_inferred(struct index *index, const struct symbol *variable) {
    if (variable->kind != KIND_VARIABLE && variable->kind != KIND_ATTRIBUTE)
        return false;
    struct written_place place = written_place(index, variable);
    return place.flags & (PLACE_ASSIGNED | PLACE_ON_SELF) ? !(place.flags & PLACE_ANNOTATED)
                                                          : variable->flags & BINDING_INFERRED;
}

static bool is_enum(const struct symbol *class) {
    return class && class->flags & BINDING_ENUM;
}

/* Type completeness lets these go without an annotation. */
static bool is_exempt(struct index *index, const struct symbol *variable) {
    static const char *const names[] = {"__author__", "__copyright__", "__email__",  "__license__",
                                        "__title__",  "__uri__",       "__version__"};
    if (symbol_is_member(variable))
        return is_enum(symbol_owner(index, variable)) && !(variable->flags & BINDING_SET_ON_SELF);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (cstr_equal(variable->name, names[i]))
            return true;
    return false;
}

/* What the nearest ancestor with that name has, if it declares a type. */
static const struct symbol *declared_above(struct index *index, const struct symbol *attribute) {
    const struct symbol *class =
        symbol_is_member(attribute) ? symbol_owner(index, attribute) : NULL;
    struct symbols ancestry = class ? members_ancestry(index, class) : (struct symbols){0};
    for (size_t i = 1; i < ancestry.count; i++) {
        const struct symbol *other =
            symbol_entry(index, ancestry.items[i], str_from(attribute->name));
        if (other)
            return is_inferred(index, other) ? NULL : other;
    }
    return NULL;
}

/* Whether every type checker has to infer the same. */
static bool is_obvious(struct index *index, const struct symbol *variable, int copies) {
    const struct declaration *declaration = symbol_declaration(index, variable);
    if (is_exempt(index, variable) || (variable->flags & BINDING_FINAL && declaration->value))
        return true;
    const struct symbol *overridden = declared_above(index, variable);
    if (overridden && (overridden->kind == KIND_ATTRIBUTE || overridden->kind == KIND_PROPERTY))
        return cstr_equal(symbol_declaration(index, overridden)->type.text, declaration->type.text);
    struct written_place place = written_place(index, variable);
    if (!(place.flags & PLACE_PLAIN) || copies == MOST_COPIES)
        return false;
    const struct syntax *value =
        place.value ? parse_expression(&index->arena, str_from(place.value)) : NULL;
    if (syntax_is(value, SYNTAX_ATTRIBUTE))
        return is_enum(type_class(index, index_type(index, declaration->type.text)));
    if (!value || value->kind != SYNTAX_NAME)
        return true;
    const struct symbol *copied = symbol_entry(index, symbol_owner(index, variable), value->name);
    if (!copied || copied == variable)
        copied = index_symbol(index, variable->module, value->name);
    copied = resolve_links(index, copied);
    return !copied || !is_inferred(index, copied) || is_obvious(index, copied, copies + 1);
}

static void add_variable(struct collector *collector, const struct symbol *variable,
                         const struct member *member) {
    struct index *index = collector->index;
    struct annotation type = symbol_declaration(index, variable)->type;
    if (member->source && member->source->kind == KIND_PROPERTY) {
        add_property(collector, member->source);
        return;
    }
    if (member->source && !type_is_named(index_type(index, type.text), STR("builtins.property"))) {
        add_function(collector, member->source, member);
        return;
    }
    if (member->is_opaque)
        type.any_causes |= CAUSE_NO_ANNOTATION;
    if (collector->is_strict && !causes_of_gaps(type.any_causes) && is_inferred(index, variable) &&
        !is_obvious(index, variable, 0))
        type.any_causes |= CAUSE_INFERRED;
    add(collector, "type", NULL, type);
    if (member->source)
        add_accessors(collector, member->source, member->setter_source);
    else if (member->kind == KIND_PROPERTY && !member->is_opaque)
        add_descriptor(collector, type.text);
}

static void add_class(struct collector *collector, const struct symbol *class) {
    const struct declaration *declaration = symbol_declaration(collector->index, class);
    add(collector, "type", NULL, declaration->type); /* its metaclass */
    VEC_EACH (const struct base, base, declaration->bases)
        add(collector, "base", NULL, base->type);
    if (class->flags & BINDING_UNKNOWN_BASE)
        add(collector, "base", NULL, (struct annotation){"Any", CAUSE_MISSING_IMPORT});
}

struct slots slots_of(struct index *index, const struct symbol *definition, bool is_strict) {
    struct collector collector = {index, is_strict};
    struct member member;
    switch (definition->kind) {
    case KIND_CLASS:
        add_class(&collector, definition);
        break;
    case KIND_FUNCTION:
    case KIND_METHOD:
        member = member_view(&(struct viewpoint){index}, definition);
        add_function(&collector, definition, &member);
        break;
    case KIND_PROPERTY:
        add_property(&collector, definition);
        break;
    case KIND_VARIABLE:
    case KIND_ATTRIBUTE:
        member = member_view(&(struct viewpoint){index}, definition);
        add_variable(&collector, definition, &member);
        break;
    case KIND_ALIAS:
        add(&collector, "type", NULL, symbol_declaration(index, definition)->type);
        break;
    default:
        break;
    }
    return collector.slots;
}
