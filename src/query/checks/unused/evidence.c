#include "query/checks/unused/evidence.h"

#include "base/patterns.h"
#include "python/names.h"
#include "query/checks/tools.h"
#include "query/checks/unused/lineage.h"
#include "query/checks/unused/structural_uses.h"
#include "query/checks/unused/uses.h"
#include "query/navigate/alternatives.h"
#include "query/navigate/family.h"
#include "semantic/symbols/exports.h"
#include "semantic/symbols/members.h"
#include "semantic/symbols/written.h"
#include "sql.h"

static bool is_exported(struct hints *hints, const struct symbol *symbol) {
    struct index *index = hints->index;
    if (!hints_is_public(hints, symbol->fullname))
        return false;
    /* A private class may be what a public function returns. */
    if (symbol_is_member(symbol))
        return !name_is_private(str_from(symbol->name));
    if (symbol->flags & BINDING_UNCHECKED)
        return !name_is_private(str_from(symbol->name));
    const char *path = export_import_path(index, symbol);
    return !name_has_private_part(path) &&
           (!cstr_equal(path, symbol->fullname) || export_is_deliberate(index, symbol));
}

static bool is_test(const struct hints *hints, const struct node *node, const char *name) {
    bool is_named = trait_matches(TRAIT_TEST_NAME, name);
    VEC_EACH (const struct outside_item, pattern, hints->outside->of[OUTSIDE_TEST_NAMES])
        is_named |= pattern_matches(pattern->text, name);
    return is_named && node->is_test_code;
}

static unsigned holds_on(struct hints *hints, const struct symbol *symbol) {
    return symbol->kind == KIND_CLASS ? lineage_of(hints, symbol)->holds
           : uses_is_data(symbol)     ? 0
                                      : lineage_of_decorators(hints->index, symbol);
}

bool evidence_anchors(struct hints *hints, const struct symbol *symbol) {
    if (hints_have(hints, &hints->named, symbol->fullname) ||
        holds_on(hints, symbol) & HOLDS_CONTAINER)
        return true;
    /* A pattern such as *.Meta is no reason to keep the class around it. */
    if (symbol_is_member(symbol))
        return false;
    return hints_keeps(hints, symbol->fullname) || is_exported(hints, symbol) ||
           trait_matches(TRAIT_MODULE_HOOK, symbol->name);
}

static bool is_exposed(struct hints *hints, const struct node *node, const struct symbol *symbol) {
    enum exposure needed = uses_is_data(symbol) ? EXPOSES_VARIABLES : EXPOSES_NAMES;
    hints->reason = hints->exposed[node->number].reason;
    return hints->exposed[node->number].exposure >=
               (symbol_is_member(symbol) ? EXPOSES_MEMBERS : needed) &&
           symbol->name[0] != '_';
}

static bool is_held_by_class(struct hints *hints, const struct symbol *class,
                             const struct symbol *member) {
    const struct lineage *lineage = lineage_of(hints, class);
    hints->reason = lineage->reason;
    bool is_declarative = uses_is_data(member) || member->kind == KIND_CLASS;
    return lineage->has_unknown_base || (lineage->is_dumped && member->kind == KIND_ATTRIBUTE) ||
           (lineage->holds & HOLDS_MEMBERS && member->name[0] != '_') ||
           (lineage->has_stub_base && !lineage->is_test_case && member->name[0] == '_' &&
            member->name[1] != '_' && !is_declarative) ||
           (lineage->has_library_base && trait_matches(TRAIT_DISPATCHED, member->name)) ||
           (is_declarative && (lineage->has_fields || lineage->has_library_base) &&
            !(member->flags & BINDING_SET_ON_SELF && member->name[0] == '_'));
}

/* What keeps a definition, its relatives and uses aside. */
static bool is_kept_alone(struct hints *hints, const struct symbol *symbol) {
    return hints_because(hints, holds_on(hints, symbol) & HOLDS_DEFINITION,
                         "a decorator, a base or a metaclass may register it") ||
           hints_because(hints, is_exported(hints, symbol),
                         "it is public in a package that the settings call public") ||
           hints_because(hints, hints_keeps(hints, symbol->fullname), "the settings keep it") ||
           hints_have(hints, &hints->named, symbol->fullname);
}

/* An override's own call of super() says nothing of whether anything calls the override. */
static bool judge_relative(struct hints *hints, const struct symbol *relative) {
    return !lineage_is_own(hints->index, relative) || is_kept_alone(hints, relative) ||
           uses_name(hints, relative, OCCURRENCE_THROUGH_SUPER);
}

static bool is_live_relative(struct hints *hints, const struct symbol *relative) {
    return hints_recall(hints, &hints->live_relatives, relative, judge_relative);
}

/* What is abstract must stay implemented, and stays while any implementation does. */
static bool judge_contract(struct hints *hints, const struct symbol *member) {
    struct family family = family_of(hints->index, member);
    VEC_EACH (const struct symbol *, override, family.overrides)
        if (is_live_relative(hints, *override))
            return true;
    return false;
}

static bool is_live_contract(struct hints *hints, const struct symbol *member) {
    return member->flags & BINDING_ABSTRACT &&
           hints_recall(hints, &hints->live_contracts, member, judge_contract);
}

static bool has_live_stand_in(struct hints *hints, struct family *family) {
    VEC_EACH (const struct symbol *, stand_in, family->stand_ins) {
        const struct symbol *class = symbol_owner(hints->index, *stand_in);
        if (class && (is_live_relative(hints, *stand_in) || is_live_contract(hints, *stand_in)) &&
            family_may_be(family, class))
            return true;
    }
    return false;
}

/* In a diamond, super() in one branch goes on to the other. */
static bool is_next_in_line(struct index *index, struct family *family) {
    bool has_diamond = false;
    struct symbols descendants = family_descendants(family);
    VEC_EACH (const struct symbol *, class, descendants)
        has_diamond |= !members_only_base(index, *class);
    for (size_t i = 0; i < family->overridden.count && has_diamond; i++) {
        const struct symbol *above = family->overridden.items[i];
        struct uses uses = occurrences_of_target(index, above->fullname);
        VEC_EACH (const struct use, use, uses)
            if (use->flags & OCCURRENCE_THROUGH_SUPER && family_is_reached(family, above, use))
                return true;
    }
    return false;
}

/* From outside its class, __name is written _Class__name. */
static bool is_used_by_mangled_name(struct hints *hints, const struct symbol *member) {
    if (!cstr_starts_with(member->name, "__"))
        return false;
    struct index *index = hints->index;
    const struct symbol *class = symbol_owner(index, member);
    const char *name = class ? class->name + strspn(class->name, "_") : "";
    const char *mangled = arena_format(&index->arena, "_%s%s", name, member->name);
    return map_get(&hints->untold, str_from(mangled)) ||
           map_get(&hints->words, str_from(mangled)) ||
           map_get(&hints->words, str_from(veil(&index->arena, str_from(mangled))));
}

/* A subclass may declare a name for type checkers only, and still get it from here when it runs. */
static bool has_live_declaration(struct hints *hints, const struct family *family) {
    struct index *index = hints->index;
    struct symbols hiders = family_hiders(family);
    VEC_EACH (const struct symbol *, hider, hiders) {
        const struct symbol *entry = *hider;
        if (!lineage_is_own(index, entry))
            continue;
        struct written_place place = written_place(index, entry);
        bool is_bare = uses_is_data(entry) && !(place.flags & PLACE_ASSIGNED);
        if ((is_bare || place.flags & PLACE_FOR_TYPING) && is_live_relative(hints, entry))
            return true;
    }
    return false;
}

static bool is_member_kept(struct hints *hints, const struct node *node,
                           const struct symbol *member) {
    struct index *index = hints->index;
    /* A test's fake stands in for a class that it has nothing to do with, types notwithstanding. */
    bool is_fake = node->is_test_code &&
                   db_number(index->db, sql_is_member_elsewhere,
                             VALUES(value_cstr(member->name), value_int(member->module->id)));
    if (hints_because(hints, tools_name_is(&hints->graph, member->name, TRAIT_MEMBER_HOOK),
                      "libraries call methods of that name") ||
        hints_because(hints, is_used_by_mangled_name(hints, member),
                      "its mangled name is spelled") ||
        hints_because(hints, is_fake,
                      "it is in test code, and may stand in for another class's member"))
        return true;
    struct family family = family_of(index, member);
    struct symbols inheritors = family_inheritors(&family);
    VEC_EACH (const struct symbol *, inheritor, inheritors)
        if (is_held_by_class(hints, *inheritor, member) ||
            hints_because(hints, structural_stands_in(hints, *inheritor, member->name),
                          "its class may stand in for another that has such a member") ||
            hints_because(hints, structural_is_file_like(index, *inheritor, member->name),
                          "its class may be taken for a file"))
            return true;
    return is_exposed(hints, node, member) ||
           hints_because(hints, has_live_stand_in(hints, &family),
                         "it overrides or implements a member that is kept") ||
           hints_because(hints,
                         is_live_contract(hints, member) || has_live_declaration(hints, &family),
                         "a subclass's member that is kept needs it") ||
           hints_because(hints, structural_is_schema_field(hints, member->name),
                         "a schema or a form has a field of that name") ||
           hints_because(hints, is_next_in_line(index, &family),
                         "super() in another branch of a diamond may reach it");
}

static bool has_alternative_uses(struct hints *hints, const struct symbol *symbol) {
    struct uses uses = alternatives_uses(hints->index, &hints->index->arena, symbol,
                                         &(struct searched_alternatives){0});
    if (uses.count)
        hints->reason = (struct reason){"it may be there in place of what is used",
                                        uses.items->file->path, uses.items->line};
    return uses.count;
}

bool evidence_keeps(struct hints *hints, const struct node *node, const struct symbol *symbol) {
    if (hints_because(hints,
                      name_is_special(str_from(symbol->name)) || cstr_equal(symbol->name, "_"),
                      "Python may use it without naming it") ||
        uses_name(hints, symbol, 0) ||
        (map_get(&hints->untold, str_from(symbol->name)) && uses_may_name(hints, symbol)) ||
        hints_mentions(hints, symbol) ||
        hints_because(hints, is_test(hints, node, symbol->name), "a test runner looks for it") ||
        is_kept_alone(hints, symbol) || has_alternative_uses(hints, symbol))
        return true;
    if (symbol_is_member(symbol))
        return is_member_kept(hints, node, symbol);
    return is_exposed(hints, node, symbol) ||
           hints_because(hints, trait_matches(TRAIT_MODULE_HOOK, symbol->name),
                         "a tool looks for that name in a module");
}
