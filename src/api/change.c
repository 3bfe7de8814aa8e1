#include "api/change.h"

void change_add(struct comparison *comparison, struct change change) {
    change.number = comparison->changes.count;
    VEC_PUSH(&comparison->newer.index->arena, comparison->changes, change);
}

void change_add_type(struct comparison *comparison, const struct pair *pair, enum flow flow,
                     const char *subject, const char *parameter, const char *older,
                     const char *newer) {
    const struct tree *before =
        meaning_of(&comparison->older.interpreter, older, pair->older_scope);
    const struct tree *after = meaning_of(&comparison->newer.interpreter, newer, pair->newer_scope);
    if (before->digest == after->digest)
        return;
    struct index *index = comparison->newer.index;
    enum verdict widened = subtype_judge(&comparison->newer.interpreter, before, after);
    enum verdict narrowed = subtype_judge(&comparison->newer.interpreter, after, before);
    enum verdict is_safe = flow == FLOWS_IN ? widened : narrowed;
    if (flow == FLOWS_BOTH_WAYS && widened != narrowed)
        is_safe = VERDICT_UNDECIDED;
    const char *how = widened == narrowed       ? "changed"
                      : widened == VERDICT_YES  ? "widened"
                      : narrowed == VERDICT_YES ? "narrowed"
                                                : "changed";
    if (cstr_equal(older, newer))
        how = arena_format(&index->arena, "%s, though written as before", how);
    change_add(comparison, (struct change){pair->path, CHANGE_CHANGED, parameter,
                                           arena_format(&index->arena, "%s %s", subject, how),
                                           older, newer, verdict_not(is_safe), .is_of_type = true});
}

struct pair change_enter_generic(struct comparison *comparison, const struct pair *pair,
                                 const char *older, const char *newer) {
    struct pair inner = *pair;
    inner.older_scope = scope_extend(&comparison->older.interpreter, pair->older_scope, older);
    inner.newer_scope = scope_extend(&comparison->newer.interpreter, pair->newer_scope, newer);
    if (older && newer &&
        meaning_of_bounds(&comparison->older.interpreter, older, inner.older_scope) !=
            meaning_of_bounds(&comparison->newer.interpreter, newer, inner.newer_scope))
        change_add(comparison,
                   (struct change){pair->path, CHANGE_CHANGED, NULL, "type parameters changed",
                                   older, newer, VERDICT_UNDECIDED});
    return inner;
}
