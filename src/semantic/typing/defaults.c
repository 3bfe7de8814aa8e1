#include "semantic/typing/defaults.h"

#include "python/literal.h"
#include "python/parse.h"
#include "semantic/symbols/members.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/written.h"
#include "semantic/typing/signature.h"

static bool is_field_call(const struct syntax *node) {
    return value_is_call_of(node, STR("field")) || value_is_call_of(node, STR("Field")) ||
           value_is_call_of(node, STR("ib"));
}

/* field(default=3) is 3, and field(default_factory=list) is list(). */
static const char *field_default(struct arena *arena, const char *text) {
    const struct syntax *call = text ? parse_expression(arena, str_from(text)) : NULL;
    if (!is_field_call(call))
        return text;
    const struct syntax *factory = value_keyword(call, STR("default_factory"));
    factory = factory ? factory : value_keyword(call, STR("factory"));
    const struct syntax *value = factory ? factory : value_keyword(call, STR("default"));
    if (!value && call->count > 1 && !syntax_is(call->child[1], SYNTAX_KEYWORD))
        value = call->child[1];
    bool is_called = factory && !syntax_is(factory, SYNTAX_LAMBDA);
    value = syntax_is(factory, SYNTAX_LAMBDA) ? syntax_last(factory) : value;
    return value ? arena_format(arena, is_called ? "%s()" : "%s",
                                arena_cstr(arena, syntax_text(str_from(text), value)))
                 : NULL;
}

/* Elsewhere a default of `...` only says that there is one. */
static bool is_run(struct index *index, const struct symbol *function, const struct symbol *owner) {
    return !function->module->is_stub && !(function->flags & BINDING_ABSTRACT) &&
           !(owner->flags & BINDING_PROTOCOL) &&
           symbol_declaration(index, function)->signatures.count == 1 &&
           !(written_place(index, function).flags & PLACE_FOR_TYPING);
}

struct written_value defaults_of_parameter(struct index *index, const struct call_form *form,
                                           size_t position) {
    const struct symbol *function = form->function;
    const struct symbol *scope = function ? symbol_owner(index, function) : NULL;
    if (!scope)
        return (struct written_value){0};
    struct str parameter = form->callable->fields.items[position].name;
    if (!(function->flags & BINDING_GENERATED)) {
        struct written_parameter written =
            written_parameter(index, function, form->overload, form->bound + position);
        /* What an overload says of a default is only a description. */
        const char *implemented = written_implemented_default(
            index, function, written.name ? str_from(written.name) : parameter);
        const char *text = implemented ? implemented : written.default_value;
        return value_of_text(index, scope,
                             cstr_equal(text, "...") && is_run(index, function, scope) ? "Ellipsis"
                                                                                       : text);
    }
    const char *name = arena_cstr(&index->arena, parameter);
    const struct symbol *field = name ? resolve_member(index, scope, name) : NULL;
    return field ? value_of_text(index, symbol_owner(index, field),
                                 field_default(&index->arena, value_text_or_name(index, field)))
                 : (struct written_value){0};
}

enum verdict defaults_field_stays(struct index *index, const struct symbol *class,
                                  const struct symbol *field) {
    const char *text = value_assigned(index, field);
    const struct syntax *value = text ? parse_expression(&index->arena, str_from(text)) : NULL;
    if (!class_is_dataclass(index, class) || symbol_entry(index, class, STR("__slots__")) || !value)
        return VERDICT_UNDECIDED;
    return !is_field_call(value) || value_keyword(value, STR("default")) ? VERDICT_YES : VERDICT_NO;
}

enum verdict defaults_dataclass_option(struct index *index, const struct symbol *class,
                                       struct str keyword, bool by_default) {
    struct written_decorators decorators = written_decorators(index, class);
    enum verdict verdict = VERDICT_UNDECIDED;
    VEC_EACH (const struct written_decorator, decorator, decorators) {
        if (!cstr_equal(decorator->target, "dataclasses.dataclass"))
            continue;
        const struct syntax *call = parse_expression(&index->arena, str_from(decorator->text));
        const struct syntax *value = value_keyword(call, keyword);
        bool is_unpacked = !call || (call->kind == SYNTAX_CALL &&
                                     syntax_last(call)->kind == SYNTAX_DOUBLE_STARRED);
        if (value ? value->kind == SYNTAX_TRUE || value->kind == SYNTAX_FALSE : !is_unpacked)
            verdict = (value ? value->kind == SYNTAX_TRUE : by_default) ? VERDICT_YES : VERDICT_NO;
    }
    return verdict;
}

static struct match_names generated_names(struct index *index, const struct symbol *class) {
    const struct symbol *constructor = member_constructor(index, class);
    struct call_forms forms = member_view(&(struct viewpoint){index}, class).calls;
    struct match_names result = {
        constructor && forms.count == 1 &&
            (constructor->flags & BINDING_GENERATED || class->flags & BINDING_NAMED_TUPLE),
        true};
    if (result.is_known)
        VEC_EACH (const struct type_field, field, forms.items->callable->fields)
            if (signature_is_positional(field))
                VEC_PUSH(&index->arena, result.names, arena_cstr(&index->arena, field->name));
    return result;
}

static struct match_names written_names(struct index *index, const struct symbol *entry) {
    const char *text = value_assigned(index, entry);
    const struct syntax *value = text ? parse_expression(&index->arena, str_from(text)) : NULL;
    const struct type *type = index_type(index, symbol_declaration(index, entry)->type.text);
    struct match_names result = {syntax_is(value, SYNTAX_TUPLE) || type->kind == TYPE_TUPLE};
    if (syntax_is(value, SYNTAX_TUPLE)) {
        SYNTAX_EACH (item, value) {
            result.is_known &= item->kind != SYNTAX_STARRED;
            VEC_PUSH(&index->arena, result.names,
                     arena_cstr(&index->arena, literal_string(&index->arena, item)));
        }
    } else {
        for (size_t i = 0; i < type->items.count; i++)
            VEC_PUSH(&index->arena, result.names, NULL);
    }
    return result;
}

struct match_names defaults_match_names(struct index *index, const struct symbol *class) {
    struct symbols ancestry = members_ancestry(index, class);
    VEC_EACH (const struct symbol *, ancestor, ancestry) {
        const struct symbol *entry = symbol_entry(index, *ancestor, STR("__match_args__"));
        if (entry && !(entry->flags & (BINDING_SYNTHETIC | BINDING_GENERATED)))
            return written_names(index, entry);
        if (entry)
            return generated_names(index, *ancestor);
        /* mypy makes none up for a version of Python without `match`, or without fields. */
        if ((*ancestor)->flags & (BINDING_DATACLASS | BINDING_NAMED_TUPLE) &&
            defaults_dataclass_option(index, *ancestor, STR("match_args"), true) != VERDICT_NO)
            return (struct match_names){0};
    }
    return (struct match_names){!(class->flags & BINDING_UNKNOWN_BASE)};
}
