#include "semantic/typing/enumeration.h"

#include "python/literal.h"
#include "python/parse.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/written.h"
#include "semantic/typing/member.h"

#include <ctype.h>

struct enumerated {
    const char *name, *text; /* of its value; NULL if that is not known */
    int line;
};

struct enumerateds {
    VEC_OF(struct enumerated);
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

static const char *value_text(struct arena *arena, const struct numbering *numbering,
                              const struct enumerated *member) {
    struct str text = str_from(member->text);
    const struct syntax *value = text.data ? parse_expression(arena, text) : NULL;
    if (value_is_call_of(value, STR("member")) && value->count == 2)
        return arena_cstr(arena, syntax_text(text, value->child[1]));
    return value_is_call_of(value, STR("auto")) ? next_value(arena, numbering, member->name)
                                                : member->text;
}

/* In their order, if the index has their lines. */
static struct enumerateds declared_members(struct index *index, const struct symbol *class,
                                           bool uses_source, struct numbering *numbering) {
    struct enumerateds members = {0};
    struct symbols table = symbol_table(index, class);
    VEC_EACH (const struct symbol *, entry, table)
        if (member_is_enumerated(index, *entry))
            VEC_PUSH(&index->arena, members,
                     (struct enumerated){(*entry)->name,
                                         uses_source ? value_text_or_name(index, *entry)
                                                     : symbol_declaration(index, *entry)->value,
                                         written_place(index, *entry).line});
    VEC_SORT(members, compare_lines);
    for (size_t i = 0; i < members.count; i++)
        numbering->is_known &= members.items[i].line > (i ? members.items[i - 1].line : 0);
    return members;
}

/* As in Enum("E", "A B"), or with a list of names, a list of pairs or a dict. */
static struct enumerateds listed_members(struct arena *arena, struct str text,
                                         const struct syntax *names) {
    struct enumerateds members = {0};
    const char *rest = arena_cstr(arena, literal_string(arena, names));
    while (rest && *(rest += strspn(rest, ", \n"))) {
        size_t length = strcspn(rest, ", \n");
        VEC_PUSH(arena, members,
                 (struct enumerated){arena_cstr(arena, (struct str){rest, length}), "auto()"});
        rest += length;
    }
    SYNTAX_EACH (item, names) {
        bool is_pair = item->kind != SYNTAX_STRING && item->count == 2;
        const char *name =
            arena_cstr(arena, literal_string(arena, is_pair ? item->child[0] : item));
        if (!name)
            break;
        VEC_PUSH(
            arena, members,
            (struct enumerated){name, is_pair ? arena_cstr(arena, syntax_text(text, item->child[1]))
                                              : "auto()"});
    }
    return members;
}

struct map enumeration_values(struct index *index, const struct symbol *class, bool uses_source) {
    struct arena *arena = &index->arena;
    struct numbering numbering = numbering_of(index, class);
    struct str made = str_from(uses_source ? value_assigned(index, class) : NULL);
    const struct syntax *call = made.data ? parse_expression(arena, made) : NULL;
    struct enumerateds members = syntax_is(call, SYNTAX_CALL) && call->count > 2
                                     ? listed_members(arena, made, call->child[2])
                                     : declared_members(index, class, uses_source, &numbering);
    numbering.is_known &= !value_keyword(call, STR("start"));

    struct map values = {0};
    VEC_EACH (const struct enumerated, member, members) {
        struct written_value *value = ARENA_NEW(arena, struct written_value);
        *value = value_of_text(index, class, value_text(arena, &numbering, member));
        numbering.is_known &= value->is_whole || numbering.is_text;
        numbering.last = value->whole > numbering.last ? value->whole : numbering.last;
        map_put(&values, arena, str_from(member->name), value);
    }
    return values;
}
