#include "query/checks/unused/evidence.h"

#include "base/patterns.h"
#include "python/names.h"
#include "query/checks/tools.h"
#include "query/checks/unused/ducks.h"
#include "query/checks/unused/lineage.h"
#include "query/checks/unused/uses.h"
#include "query/navigate/family.h"
#include "query/navigate/rivals.h"
#include "semantic/symbols/exports.h"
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
    return (convention_is_test(name) ||
            patterns_match_any(hints->outside->test_definitions, name)) &&
           tools_is_test_code(hints->outside, node);
}

static unsigned holds_on(struct hints *hints, const struct symbol *symbol) {
    return symbol->kind == KIND_CLASS ? lineage_of(hints, symbol)->holds
           : uses_is_data(symbol)     ? 0
                                      : lineage_of_decorators(hints->index, symbol);
}

bool evidence_anchors(struct hints *hints, const struct symbol *symbol) {
    if (map_get(&hints->named, str_from(symbol->fullname)) ||
        holds_on(hints, symbol) & HOLDS_CONTAINER)
        return true;
    /* A pattern such as *.Meta is no reason to keep the class around it. */
    if (symbol_is_member(symbol))
        return false;
    return hints_keeps(hints, symbol->fullname) || is_exported(hints, symbol) ||
           convention_is_module_hook(symbol->name);
}

static bool is_exposed(const struct hints *hints, const struct node *node,
                       const struct symbol *symbol) {
    enum exposure needed = uses_is_data(symbol) ? EXPOSES_VARIABLES : EXPOSES_NAMES;
    return hints->exposures[node->number] >= needed && symbol->name[0] != '_';
}

static bool is_held_by_class(struct hints *hints, const struct symbol *class,
                             const struct symbol *member) {
    const struct lineage *lineage = lineage_of(hints, class);
    bool is_declarative = uses_is_data(member) || member->kind == KIND_CLASS;
    return lineage->has_unknown_base || (lineage->is_dumped && member->kind == KIND_ATTRIBUTE) ||
           (lineage->holds & HOLDS_MEMBERS && member->name[0] != '_') ||
           (lineage->has_stub_base && !lineage->is_test_case && member->name[0] == '_' &&
            member->name[1] != '_' && !is_declarative) ||
           (lineage->has_library_base && convention_is_dispatched(member->name)) ||
           (is_declarative && (lineage->has_fields || lineage->has_library_base) &&
            !(member->flags & BINDING_SET_ON_SELF && member->name[0] == '_'));
}

/* What keeps a definition, its relatives and uses aside. */
static bool is_kept_alone(struct hints *hints, const struct symbol *symbol) {
    return holds_on(hints, symbol) & HOLDS_DEFINITION || is_exported(hints, symbol) ||
           hints_keeps(hints, symbol->fullname) ||
           map_get(&hints->named, str_from(symbol->fullname));
}

/* An override's own call of super() says nothing of whether anything calls the override. */
static bool judge_relative(struct hints *hints, const struct symbol *relative) {
    return !lineage_is_own(hints->index, relative) || is_kept_alone(hints, relative) ||
           uses_name(hints->index, relative, OCCURRENCE_THROUGH_SUPER);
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
    VEC_EACH (const struct symbol *, class, family->descendants)
        has_diamond |= !family_has_one_base(index, *class);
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
    const struct symbol *class = symbol_owner(hints->index, member);
    const char *name = class ? class->name + strspn(class->name, "_") : "";
    struct str mangled = str_from(arena_format(&hints->index->arena, "_%s%s", name, member->name));
    return map_get(&hints->untold, mangled) || map_get(&hints->words, mangled);
}

/* A subclass may declare a name for type checkers only, and still get it from here when it runs. */
static bool has_live_declaration(struct hints *hints, const struct family *family) {
    struct index *index = hints->index;
    VEC_EACH (const struct symbol *, hider, family->hiders) {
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
    if (convention_is_member_hook(member->name) || is_used_by_mangled_name(hints, member))
        return true;
    /* A test's fake stands in for a class that it has nothing to do with, types notwithstanding. */
    if (tools_is_test_code(hints->outside, node) &&
        db_number(index->db, sql_is_member_elsewhere,
                  VALUES(value_cstr(member->name), value_int(member->module->id))))
        return true;
    struct family family = family_of(index, member);
    VEC_EACH (const struct symbol *, heir, family.heirs)
        if (is_held_by_class(hints, *heir, member) || duck_stands_in(hints, *heir, member->name) ||
            duck_is_part_of_a_file(index, *heir, member->name))
            return true;
    /* The methods of a plugin's class are called by whoever loads the plugin. */
    if (hints->exposures[node->number] == EXPOSES_MEMBERS && member->name[0] != '_')
        return true;
    return has_live_stand_in(hints, &family) || is_live_contract(hints, member) ||
           has_live_declaration(hints, &family) || duck_is_schema_field(hints, member->name) ||
           is_next_in_line(index, &family);
}

bool evidence_keeps(struct hints *hints, const struct node *node, const struct symbol *symbol) {
    struct index *index = hints->index;
    if (name_is_special(str_from(symbol->name)) || cstr_equal(symbol->name, "_") ||
        uses_name(index, symbol, 0) ||
        (map_get(&hints->untold, str_from(symbol->name)) && uses_may_name(index, symbol)) ||
        hints_mentions(hints, symbol) || is_test(hints, node, symbol->name) ||
        is_kept_alone(hints, symbol) || rivals_uses(index, symbol).count)
        return true;
    if (symbol_is_member(symbol))
        return is_member_kept(hints, node, symbol);
    return is_exposed(hints, node, symbol) || convention_is_module_hook(symbol->name);
}
