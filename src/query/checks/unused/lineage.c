#include "query/checks/unused/lineage.h"

#include "semantic/frameworks/traits.h"
#include "semantic/symbols/declaration.h"
#include "semantic/symbols/members.h"
#include "semantic/symbols/occurrences.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/written.h"

bool lineage_is_own(struct index *index, const struct symbol *symbol) {
    if (symbol->module->origin != ORIGIN_PROJECT)
        return false;
    const struct source_file *file = files_of_module(index, symbol->module);
    return file && file->flags & FILE_IN_PROJECT && !symbol->module->is_stub;
}

unsigned lineage_of_decorators(struct index *index, const struct symbol *definition) {
    struct written_decorators decorators = written_decorators(index, definition);
    unsigned holds = 0;
    VEC_EACH (const struct written_decorator, decorator, decorators)
        holds |= convention_for_decorator(decorator->target, decorator->text);
    return holds;
}

static bool is_handed_around(struct index *index, const struct symbol *class) {
    struct uses uses = occurrences_of_target(index, class->fullname);
    VEC_EACH (const struct use, use, uses)
        if (use->role == USE_READ && !(use->flags & OCCURRENCE_IS_BASE))
            return true;
    return false;
}

/* Whatever then has its name may have any metaclass. */
static bool is_remade(struct index *index, const struct symbol *class) {
    struct uses uses = occurrences_of_target(index, class->fullname);
    VEC_EACH (const struct use, use, uses)
        if (use->role == USE_WRITE && use->file->module == class->module)
            return true;
    return lineage_of_decorators(index, class) & HOLDS_MEMBERS;
}

/* Whether one of the project's classes comes to know its subclasses. */
static bool collects_subclasses(struct hints *hints, const struct symbol *class) {
    const struct map *collected = &hints->of[MENTION_COLLECTED];
    return symbol_entry(hints->index, class, STR("__init_subclass__")) ||
           is_remade(hints->index, class) || map_get(collected, str_from(class->fullname)) ||
           (map_get(collected, STR("*")) && is_handed_around(hints->index, class));
}

static void add_library_base(struct lineage *lineage, const struct symbol *base) {
    bool is_plain = trait_matches(TRAIT_PLAIN_BASE, base->fullname);
    lineage->has_library_base |= !is_plain;
    lineage->has_stub_base |= !is_plain && base->module->is_stub;
    lineage->is_test_case |= cstr_equal(base->fullname, "unittest.case.TestCase");
    if (base->module->origin == ORIGIN_STDLIB)
        return;
    lineage->has_third_party_base = true;
    lineage->holds |= convention_for_library_base(base->fullname);
}

/* A metaclass sees each class and all its members as they are made. */
static void add_metaclass(struct index *index, struct lineage *lineage,
                          const struct symbol *class) {
    const char *name = symbol_declaration(index, class)->metaclass;
    const struct symbol *metaclass = name ? resolve_type_name(index, name) : NULL;
    if (!metaclass || metaclass->module->origin == ORIGIN_STDLIB)
        return;
    lineage->has_fields = true;
    if (!lineage_is_own(index, metaclass))
        lineage->holds |= convention_for_library_base(metaclass->fullname);
    else if (symbol_entry(index, metaclass, STR("__new__")) ||
             symbol_entry(index, metaclass, STR("__init__")))
        lineage->holds |= HOLDS_DEFINITION | HOLDS_CONTAINER;
}

static struct lineage trace(struct hints *hints, const struct symbol *class) {
    enum { DATA = BINDING_ENUM | BINDING_DATACLASS | BINDING_NAMED_TUPLE | BINDING_TYPED_DICT };
    struct index *index = hints->index;
    struct lineage lineage = {lineage_of_decorators(index, class)};
    struct symbols ancestry = members_ancestry(index, class);
    lineage.has_unknown_base = ancestry.count < symbol_ancestors(index, class).count;
    lineage.has_fields = written_decorators(index, class).count;
    VEC_EACH (const struct symbol *, item, ancestry) {
        const struct symbol *ancestor = *item;
        lineage.has_unknown_base |= (ancestor->flags & BINDING_UNKNOWN_BASE) != 0;
        lineage.has_fields |= (ancestor->flags & DATA) != 0;
        lineage.is_disguised |=
            hints_have(hints, &hints->of[MENTION_DISGUISED], ancestor->fullname);
        if (hints_have(hints, &hints->of[MENTION_DUMPED], ancestor->fullname) ||
            hints_have(hints, &hints->of[MENTION_DUMPED], "*")) {
            lineage.is_dumped = true;
            lineage.reason = hints->reason;
        }
        if (hints_have(hints, &hints->of[MENTION_OPENED], ancestor->fullname) ||
            hints_have(hints, &hints->of[MENTION_HANDED], ancestor->fullname)) {
            lineage.holds |= HOLDS_MEMBERS;
            lineage.reason = hints->reason;
        }
        lineage.is_disguised |=
            lineage_is_own(index, ancestor) && symbol_entry(index, ancestor, STR("__getattr__"));
        if (!lineage_is_own(index, ancestor))
            add_library_base(&lineage, ancestor);
        else if (ancestor != class &&
                 hints_recall(hints, &hints->collectors, ancestor, collects_subclasses))
            lineage.holds |= HOLDS_DEFINITION | HOLDS_CONTAINER;
    }
    add_metaclass(index, &lineage, class);
    /* As a model's Meta or Config, which is read by what reads the class around it. */
    const struct symbol *outer = symbol_is_member(class) ? symbol_owner(index, class) : NULL;
    const struct lineage *around = outer ? lineage_of(hints, outer) : NULL;
    if (around && (around->has_library_base || around->has_unknown_base)) {
        lineage.holds |= HOLDS_MEMBERS;
        lineage.has_fields = true;
    }
    lineage.has_third_party_base |= lineage.has_unknown_base;
    if (!lineage.reason.text)
        lineage.reason.text = lineage.has_unknown_base
                                  ? "its class has a base that is not known"
                                  : "a decorator, a base or the metaclass of its class may use it";
    if (lineage.has_unknown_base)
        lineage.holds = HOLDS_ALL;
    else if (lineage.is_test_case) /* whose methods are called by their names */
        lineage.holds = HOLDS_DEFINITION | HOLDS_CONTAINER;
    return lineage;
}

const struct lineage *lineage_of(struct hints *hints, const struct symbol *class) {
    struct lineage *lineage = map_get(&hints->lineages, symbol_key(class));
    if (!lineage) {
        lineage = ARENA_NEW(&hints->index->arena, struct lineage);
        *lineage = trace(hints, class);
        map_put(&hints->lineages, &hints->index->arena, symbol_key(class), lineage);
    }
    return lineage;
}
