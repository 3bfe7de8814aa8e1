#include "query/api/compare/run_time.h"

#include "python/names.h"
#include "semantic/symbols/all_names.h"
#include "semantic/symbols/members.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/written.h"

static bool binds_unseen(struct index *index, const struct symbol *owner, const char *name) {
    struct symbols holders =
        owner->kind == KIND_CLASS ? members_ancestry(index, owner) : (struct symbols){&owner, 1};
    VEC_EACH (const struct symbol *, holder, holders)
        if (written_binds_at_run_time(index, *holder, name))
            return true;
    return false;
}

static const struct symbol *entry_of(struct index *index, const struct symbol *owner,
                                     const char *name) {
    return owner->kind == KIND_CLASS ? resolve_member(index, owner, name)
                                     : symbol_entry(index, owner, str_from(name));
}

static bool binds(struct index *index, const struct symbol *owner, const char *name) {
    return entry_of(index, owner, name) || binds_unseen(index, owner, name);
}

bool run_time_has_getattr(struct index *index, const struct symbol *owner) {
    const struct symbol *hook =
        owner->kind == KIND_CLASS ? resolve_member(index, owner, "__getattribute__") : NULL;
    return (hook && hook->module->origin != ORIGIN_STDLIB) || binds(index, owner, "__getattr__");
}

void run_time_soften_removal(struct comparison *comparison, const struct symbol *owner,
                             const char *name, struct change *change) {
    struct index *index = comparison->newer.index;
    /* Python looks for a special method in the class alone. */
    bool asks_getattr = owner->kind != KIND_CLASS || !name_is_special(str_from(name));
    const char *remark = NULL;
    if (binds_unseen(index, owner, name))
        remark = "but for code that type checkers skip";
    else if (asks_getattr && run_time_has_getattr(index, owner))
        remark = "unless __getattr__ serves it";
    else if (binds_unseen(index, owner, "*"))
        remark = "unless an import that type checkers skip has it";
    if (remark) {
        change->detail = arena_format(comparison->arena, "%s, %s", change->detail, remark);
        change->breaks = VERDICT_UNDECIDED;
    }
}

static void add_loss(struct comparison *comparison, const struct pair *owners, const char *name,
                     const char *detail) {
    struct pair pair = {arena_format(comparison->arena, "%s.%s", owners->path, name),
                        entry_of(comparison->older.index, owners->older, name)};
    comparison_add(comparison, &pair,
                   (struct change){detail, NULL, NULL, VERDICT_UNDECIDED, TOUCHES_ANY_USE,
                                   .kind = CHANGE_REMOVED});
}

static bool is_offered(struct index *index, const struct symbol *owner,
                       const struct run_time_name *found) {
    struct str name = str_from(found->name);
    const struct all_names *all =
        owner->kind == KIND_MODULE ? all_names_of(index, owner->module) : NULL;
    if (all && all->is_complete)
        return map_get(&all->listed, name);
    return !found->is_import && !name_is_private(name) && !(all && name_is_special(name));
}

void run_time_compare_owners(struct comparison *comparison, const struct pair *owners) {
    struct index *older = comparison->older.index;
    struct index *newer = comparison->newer.index;
    bool has_sources = comparison_has_sources(comparison, owners->older, owners->newer);
    if (owners->older->kind == KIND_MODULE &&
        (entry_of(older, owners->older, "__getattr__") ||
         (has_sources && run_time_has_getattr(older, owners->older))) &&
        !run_time_has_getattr(newer, owners->newer))
        add_loss(comparison, owners, "__getattr__", "removed, with whatever names it served");
    if (!has_sources)
        return;
    struct run_time_names names = written_run_time_names(older, owners->older);
    VEC_EACH (const struct run_time_name, found, names)
        if (is_offered(older, owners->older, found) &&
            !entry_of(older, owners->older, found->name) &&
            !binds(newer, owners->newer, found->name))
            add_loss(comparison, owners, found->name, "removed from code that type checkers skip");
}

static bool is_only_for_typing(struct index *index, const struct symbol *entry) {
    return written_place(index, entry).flags & PLACE_FOR_TYPING;
}

/* Lazy imports are declared like this, and left to __getattr__ or to some other code that mypy
 * skips. */
void run_time_compare_name(struct comparison *comparison, const struct pair *pair) {
    struct index *newer = comparison->newer.index;
    const struct symbol *before = api_entry(comparison->older.index, pair->path);
    const struct symbol *after = api_entry(newer, pair->path);
    if (!before || !after || after->module->is_stub || !is_only_for_typing(newer, after) ||
        !comparison_has_sources(comparison, before, after) ||
        is_only_for_typing(comparison->older.index, before))
        return;
    const struct symbol *module = after->module->symbol;
    if (run_time_has_getattr(newer, module) || binds_unseen(newer, module, "*"))
        return;
    comparison_add(comparison, pair,
                   (struct change){"now only for type checkers", NULL, NULL,
                                   written_run_time_names(newer, module).count ? VERDICT_UNDECIDED
                                                                               : VERDICT_YES,
                                   TOUCHES_PATH});
}
