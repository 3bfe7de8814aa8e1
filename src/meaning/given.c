#include "meaning/given.h"

#include "lookup/resolve.h"
#include "lookup/written.h"
#include "python/parse.h"

#include <ctype.h>

/* The value of a keyword argument, if `call` is a call and has it. */
static const struct syntax *keyword_of(const struct syntax *call, struct str keyword) {
    if (syntax_is(call, SYNTAX_CALL))
        SYNTAX_EACH_FROM (argument, call, 1)
            if (syntax_is(argument, SYNTAX_KEYWORD) && str_equal(argument->name, keyword))
                return argument->child[0];
    return NULL;
}

static bool is_call_of(const struct syntax *node, struct str name) {
    return syntax_is(node, SYNTAX_CALL) && str_equal(node->child[0]->name, name);
}

/* field(default=3) is 3, and field(default_factory=list) is list(). */
static const char *field_default(struct arena *arena, const char *text) {
    const struct syntax *call = text ? parse_expression(arena, str_from(text)) : NULL;
    if (!is_call_of(call, STR("field")) && !is_call_of(call, STR("Field")) &&
        !is_call_of(call, STR("ib")))
        return text;
    const struct syntax *factory = keyword_of(call, STR("default_factory"));
    factory = factory ? factory : keyword_of(call, STR("factory"));
    const struct syntax *value = factory ? factory : keyword_of(call, STR("default"));
    if (!value && call->count > 1 && !syntax_is(call->child[1], SYNTAX_KEYWORD))
        value = call->child[1];
    bool is_called = factory && !syntax_is(factory, SYNTAX_LAMBDA);
    value = syntax_is(factory, SYNTAX_LAMBDA) ? syntax_last(factory) : value;
    return value ? arena_format(arena, is_called ? "%s()" : "%s",
                                arena_cstr(arena, syntax_text(str_from(text), value)))
                 : NULL;
}

struct written_value given_default(struct index *index, const struct call_form *form,
                                   size_t position) {
    const struct symbol *function = form->function;
    const struct symbol *scope = function ? symbol_owner(index, function) : NULL;
    if (!scope)
        return (struct written_value){0};
    if (!(function->flags & BINDING_GENERATED))
        return value_of_text(
            index, scope,
            written_parameter(index, function, form->overload, form->bound + position)
                .default_value);
    const char *name = arena_cstr(&index->arena, form->callable->fields.items[position].name);
    const struct symbol *field = name ? resolve_member(index, scope, name) : NULL;
    return field ? value_of_text(index, symbol_owner(index, field),
                                 field_default(&index->arena, value_assigned(index, field)))
                 : (struct written_value){0};
}

struct enumerated {
    const struct symbol *entry;
    int line;
};

static int compare_lines(const void *a, const void *b) {
    return COMPARE(((const struct enumerated *)a)->line, ((const struct enumerated *)b)->line);
}

/* How an enum answers auto(). */
struct numbering {
    bool is_known, is_flag, is_text;
    int64_t last;
};

static struct numbering numbering_of(struct index *index, const struct symbol *class) {
    const struct symbol *rule = resolve_member(index, class, "_generate_next_value_");
    return (struct numbering){!rule || cstr_equal(rule->module->name, "enum"),
                              symbol_inherits(index, class, "enum.Flag"),
                              symbol_inherits(index, class, "enum.StrEnum")};
}

static const char *next_value(struct arena *arena, const struct numbering *numbering,
                              const char *name) {
    if (!numbering->is_known)
        return NULL;
    if (numbering->is_text) {
        char *text = arena_format(arena, "'%s'", name);
        for (char *at = text; *at; at++)
            *at = (char)tolower((unsigned char)*at);
        return text;
    }
    int64_t next = numbering->is_flag ? 1 : numbering->last + 1;
    while (next <= numbering->last)
        next *= 2;
    return arena_format(arena, "%lld", (long long)next);
}

struct map given_enum_values(struct index *index, const struct symbol *class, bool uses_source) {
    struct arena *arena = &index->arena;
    struct numbering numbering = numbering_of(index, class);
    VEC(struct enumerated) members = {0};
    struct symbols table = symbol_table(index, class);
    VEC_EACH (const struct symbol *, entry, table)
        if (member_is_enumerated(index, *entry))
            VEC_PUSH(arena, members,
                     (struct enumerated){*entry, written_place(index, *entry).line});
    VEC_SORT(members, compare_lines);
    for (size_t i = 0; i < members.count; i++)
        numbering.is_known &= members.items[i].line > (i ? members.items[i - 1].line : 0);

    struct map values = {0};
    VEC_EACH (const struct enumerated, member, members) {
        const struct symbol *entry = member->entry;
        const char *text =
            uses_source ? value_assigned(index, entry) : symbol_declaration(index, entry)->value;
        bool is_automatic =
            text && is_call_of(parse_expression(arena, str_from(text)), STR("auto"));
        struct written_value *value = ARENA_NEW(arena, struct written_value);
        *value = value_of_text(index, class,
                               is_automatic ? next_value(arena, &numbering, entry->name) : text);
        value->is_automatic = is_automatic;
        numbering.is_known &= value->is_whole || numbering.is_text;
        numbering.last = value->whole > numbering.last ? value->whole : numbering.last;
        map_put(&values, arena, str_from(entry->name), value);
    }
    return values;
}

enum verdict given_dataclass_option(struct index *index, const struct symbol *class,
                                    struct str keyword, bool by_default) {
    struct written_decorators decorators = written_decorators(index, class);
    enum verdict verdict = VERDICT_UNDECIDED;
    VEC_EACH (const struct written_decorator, decorator, decorators) {
        if (!cstr_equal(decorator->target, "dataclasses.dataclass"))
            continue;
        const struct syntax *call = parse_expression(&index->arena, str_from(decorator->text));
        const struct syntax *value = keyword_of(call, keyword);
        bool is_unpacked = !call || (call->kind == SYNTAX_CALL &&
                                     syntax_last(call)->kind == SYNTAX_DOUBLE_STARRED);
        if (value ? value->kind == SYNTAX_TRUE || value->kind == SYNTAX_FALSE : !is_unpacked)
            verdict = (value ? value->kind == SYNTAX_TRUE : by_default) ? VERDICT_YES : VERDICT_NO;
    }
    return verdict;
}
