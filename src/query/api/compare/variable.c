#include "query/api/compare/variable.h"

#include "query/api/compare/call.h"
#include "semantic/symbols/members.h"
#include "semantic/symbols/written.h"
#include "semantic/typing/defaults.h"

/* Whether the body of a class, or of an ancestor, assigns an attribute. */
static enum verdict is_on_class(struct index *index, const struct symbol *class, const char *name) {
    struct symbols ancestry = members_ancestry(index, class);
    enum verdict verdict = VERDICT_NO;
    VEC_EACH (const struct symbol *, ancestor, ancestry) {
        const struct symbol *entry = symbol_entry(index, *ancestor, str_from(name));
        if (!entry || entry->flags & BINDING_SET_ON_SELF)
            continue;
        bool has_fields = (*ancestor)->flags & BINDING_DATACLASS ||
                          symbol_entry(index, *ancestor, STR("__attrs_attrs__"));
        if (has_fields && entry->flags & BINDING_HAS_VALUE &&
            !(entry->flags & (BINDING_CLASS_VARIABLE | BINDING_INFERRED)))
            return defaults_field_stays(index, *ancestor, entry);
        if (entry->flags & (BINDING_HAS_VALUE | BINDING_INFERRED))
            return VERDICT_YES;
        /* A stub leaves values out, and format 1 did not say. */
        if (entry->kind != KIND_ATTRIBUTE || entry->module->is_stub || index->format == 1 ||
            entry->flags & BINDING_CLASS_VARIABLE)
            verdict = VERDICT_UNDECIDED;
    }
    return verdict;
}

/* On the class, a property gives itself and not its value. */
static bool has_left_class(const struct comparison *comparison, const struct pair *pair,
                           const struct member *older, const struct member *newer) {
    const char *name = pair->older->name;
    if (!pair->class || older->kind != KIND_ATTRIBUTE ||
        pair->class->older->flags & BINDING_NAMED_TUPLE ||
        is_on_class(comparison->older.index, pair->class->older, name) != VERDICT_YES)
        return false;
    return pair->newer->kind == KIND_PROPERTY || newer->source ||
           is_on_class(comparison->newer.index, pair->class->newer, name) == VERDICT_NO;
}

static void compare_writes(struct comparison *comparison, const struct pair *pair,
                           const struct member *older, const struct member *newer) {
    unsigned gained = pair->newer->flags & ~pair->older->flags;
    struct change change = {.touch = TOUCHES_WRITES};
    if (older->setter && !newer->setter) {
        change.detail = gained & BINDING_FINAL ? "made final" : "made read-only";
        change.breaks = VERDICT_YES;
    } else if (older->setter && gained & BINDING_CLASS_VARIABLE) {
        change.detail = "made a class variable";
        change.breaks = VERDICT_UNDECIDED;
    } else if (!older->setter && newer->setter && !(pair->older->flags & BINDING_FINAL)) {
        change = (struct change){"made writable", .binds_subclasses = true};
    }
    if (change.detail)
        comparison_add(comparison, pair, change);
}

static bool has_deleter(struct index *index, const struct symbol *property) {
    struct written_decorators decorators = written_decorators(index, property);
    VEC_EACH (const struct written_decorator, decorator, decorators)
        if (cstr_ends_with(decorator->text, ".deleter"))
            return true;
    return false;
}

/* Only `@property` surely forbids `del`. A cached_property allows it. */
static void compare_deletes(struct comparison *comparison, const struct pair *pair,
                            const struct member *newer) {
    bool is_plain = pair->newer->kind == KIND_PROPERTY && (newer->has_own_setter || !newer->setter);
    if (is_plain && pair->older->kind == KIND_PROPERTY &&
        comparison_has_sources(comparison, pair->older, pair->newer) &&
        has_deleter(comparison->older.index, pair->older) &&
        !has_deleter(comparison->newer.index, pair->newer))
        comparison_add(comparison, pair,
                       (struct change){"deleter removed", NULL, NULL, VERDICT_YES, TOUCHES_WRITES});
}

static void compare_types(struct comparison *comparison, const struct pair *pair,
                          const struct member *older, const struct member *newer) {
    struct change read = {"type", .touch = TOUCHES_ANY_USE,
                          .binds_subclasses = pair->class != NULL};
    bool has_changed = types_describe(
        comparison, pair, (struct type_pair){older->type, newer->type, FLOWS_OUT}, &read);
    struct type_pair written = {older->setter, newer->setter, FLOWS_IN};
    bool is_written = older->setter && newer->setter;
    bool has_setter = older->has_own_setter || newer->has_own_setter;
    /* Nobody assigns to a module's constant, and format 1 does not know what a setter takes. */
    bool is_meant_for_it =
        (pair->class || !(pair->older->flags & BINDING_INFERRED)) &&
        (pair->newer->kind != KIND_PROPERTY || comparison_has_details(comparison));
    if (has_changed && read.breaks == VERDICT_NO && is_written && !has_setter && is_meant_for_it &&
        types_judge(comparison, pair, written).breaks == VERDICT_YES) {
        read.breaks = VERDICT_UNDECIDED;
        read.touch = TOUCHES_WRITES;
    }
    if (has_changed)
        comparison_add(comparison, pair, read);

    struct change write = {"setter's type", .touch = TOUCHES_WRITES, .binds_subclasses = true};
    if (is_written && has_setter && types_describe(comparison, pair, written, &write) &&
        (write.breaks != VERDICT_NO || !cstr_equal(write.newer, read.newer)))
        comparison_add(comparison, pair, write);
}

void variable_compare(struct comparison *comparison, const struct pair *pair,
                      const struct member *older, const struct member *newer) {
    if (member_is_enumerated(comparison->older.index, pair->older)) {
        if (!member_is_enumerated(comparison->newer.index, pair->newer))
            comparison_add(comparison, pair,
                           (struct change){"no longer one of the enum's members", NULL, NULL,
                                           VERDICT_YES, TOUCHES_ANY_USE});
        return;
    }
    if (has_left_class(comparison, pair, older, newer))
        comparison_add(comparison, pair,
                       (struct change){"moved from the class to its instances", NULL, NULL,
                                       VERDICT_YES, TOUCHES_CLASS_READS});
    else if (older->kind != newer->kind && comparison_has_details(comparison))
        comparison_add(
            comparison, pair,
            (struct change){"kind changed", kind_names[older->kind], kind_names[newer->kind]});
    if (older->is_opaque || newer->is_opaque) {
        if (!older->hides_setter && !newer->hides_setter)
            compare_writes(comparison, pair, older, newer);
        return;
    }
    const char *before = symbol_declaration(comparison->older.index, pair->older)->value;
    const char *after = symbol_declaration(comparison->newer.index, pair->newer)->value;
    if (before && after && !cstr_equal(before, after))
        comparison_add(comparison, pair, (struct change){"value changed", before, after});
    call_compare_receivers(comparison, pair,
                           (struct type_pair){older->receiver, newer->receiver, FLOWS_IN},
                           TOUCHES_ANY_USE);
    compare_writes(comparison, pair, older, newer);
    compare_deletes(comparison, pair, newer);
    compare_types(comparison, pair, older, newer);
}
