#include "query/navigate/show.h"

#include "query/navigate/docstring.h"
#include "semantic/symbols/exports.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/written.h"
#include "semantic/typing/stub.h"

#include <limits.h>

struct placed_entry {
    const struct symbol *entry, *owner;
    size_t group; /* its owner's place among the owners */
    int line;
};

struct placed_entries {
    VEC_OF(struct placed_entry);
};

static int compare_entries(const void *first, const void *second) {
    const struct placed_entry *a = first;
    const struct placed_entry *b = second;
    int order = COMPARE(a->group, b->group);
    if (!order)
        order = COMPARE(a->entry->kind != KIND_CROSS_REF, b->entry->kind != KIND_CROSS_REF);
    if (!order)
        order = COMPARE(a->line ? a->line : INT_MAX, b->line ? b->line : INT_MAX);
    return order ? order : strcmp(a->entry->name, b->entry->name);
}

static struct placed_entries entries_of(struct index *index, const struct symbol *owner,
                                        bool adds_inherited) {
    struct placed_entries entries = {0};
    struct symbols symbols = adds_inherited && owner->kind == KIND_CLASS
                                 ? members_with_inherited(index, owner)
                                 : members_own(index, owner);
    struct placed_entry last = {.owner = owner};
    VEC_EACH (const struct symbol *, entry, symbols) {
        const struct symbol *holder = symbol_owner(index, *entry);
        holder = holder ? holder : owner;
        last = (struct placed_entry){*entry, holder, last.group + (holder != last.owner),
                                     symbol_position(index, *entry).line};
        VEC_PUSH(&index->arena, entries, last);
    }
    VEC_SORT(entries, compare_entries);
    return entries;
}

static bool has_body(const struct symbol *symbol) {
    return symbol->kind == KIND_CLASS && !(symbol->flags & BINDING_NEW_TYPE);
}

static struct cstr_vec stub_of(struct index *index, const struct symbol *symbol, size_t width,
                               bool has_members) {
    struct cstr_vec lines = stub_lines(index, symbol, width);
    if (has_body(symbol))
        lines.items[lines.count - 1] = arena_format(&index->arena, has_members ? "%s:" : "%s: ...",
                                                    lines.items[lines.count - 1]);
    return lines;
}

static struct shown_member show_entry(struct index *index, const struct placed_entry *placed,
                                      size_t width) {
    const struct symbol *found = resolve_links(index, placed->entry);
    struct shown_member member = {placed->entry->name, symbol_target(index, placed->entry),
                                  .owner = placed->owner, .line = placed->line,
                                  .stub = stub_of(index, placed->entry, width, false)};
    if (found) {
        member.fullname = found->fullname;
        member.kind = kind_names[found->kind];
        member.type = stub_type(index, found);
        member.seen_as = stub_seen_as(index, found);
    }
    return member;
}

static struct shown_member show_key(struct index *index, const struct symbol *class,
                                    const struct dict_key *key) {
    struct shown_member member = {key->name,
                                  arena_format(&index->arena, "%s.%s", class->fullname, key->name),
                                  kind_names[KIND_ATTRIBUTE], key->type.text, .owner = class};
    VEC_PUSH(&index->arena, member.stub, stub_key(index, key, key->name));
    return member;
}

static struct shown_members members_of(struct index *index, const struct symbol *owner,
                                       struct show_request request) {
    struct shown_members members = {0};
    if (!has_body(owner) && owner->kind != KIND_MODULE)
        return members;
    VEC_EACH (const struct dict_key, key, symbol_declaration(index, owner)->keys)
        VEC_PUSH(&index->arena, members, show_key(index, owner, key));
    size_t width = request.width - (owner->kind == KIND_CLASS ? SHOW_INDENT : 0);
    struct placed_entries entries = entries_of(index, owner, request.adds_inherited);
    VEC_EACH (const struct placed_entry, entry, entries)
        VEC_PUSH(&index->arena, members, show_entry(index, entry, width));
    return members;
}

struct shown show_definition(struct index *index, const struct symbol *definition,
                             struct show_request request) {
    struct arena *arena = &index->arena;
    const struct declaration *declaration = symbol_declaration(index, definition);
    struct shown shown = {.definition = definition,
                          .position = symbol_position(index, definition),
                          .import_as = export_import_path(index, definition),
                          .doc = docstring_summary(index, definition),
                          .seen_as = stub_seen_as(index, definition),
                          .value = declaration->value,
                          .deprecation = declaration->deprecation,
                          .signatures = stub_written_signatures(index, definition),
                          .members = members_of(index, definition, request)};
    if (written_matches_cache(index, definition->module)) {
        struct written_decorators decorators = written_decorators(index, definition);
        VEC_EACH (const struct written_decorator, decorator, decorators)
            VEC_PUSH(arena, shown.decorators, decorator->text);
    }
    VEC_EACH (const struct base, base, declaration->bases)
        VEC_PUSH(arena, shown.bases, base->type.text);
    if (definition->kind != KIND_MODULE)
        shown.stub = stub_of(index, definition, request.width, shown.members.count);
    return shown;
}
