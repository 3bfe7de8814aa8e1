#include "query/change.h"

void change_add(struct comparison *comparison, struct change change) {
    change.number = comparison->changes.count;
    VEC_PUSH(&comparison->new.index->arena, comparison->changes, change);
}

void change_add_type(struct comparison *comparison, const struct pair *pair, enum flow flow,
                     const char *subject, const char *parameter, const char *old, const char *new) {
    const struct tree *before = meaning_of(&comparison->old.interpreter, old, pair->old_scope);
    const struct tree *after = meaning_of(&comparison->new.interpreter, new, pair->new_scope);
    if (before->digest == after->digest)
        return;
    struct index *index = comparison->new.index;
    enum verdict widened = subtype_judge(&comparison->new.interpreter, before, after);
    enum verdict narrowed = subtype_judge(&comparison->new.interpreter, after, before);
    enum verdict is_safe = flow == FLOWS_IN ? widened : narrowed;
    if (flow == FLOWS_BOTH_WAYS && widened != narrowed)
        is_safe = VERDICT_UNDECIDED;
    const char *how = widened == narrowed       ? "changed"
                      : widened == VERDICT_YES  ? "widened"
                      : narrowed == VERDICT_YES ? "narrowed"
                                                : "changed";
    if (cstr_equal(old, new))
        how = arena_format(&index->arena, "%s, though written as before", how);
    change_add(comparison, (struct change){pair->path, CHANGE_CHANGED, parameter,
                                           arena_format(&index->arena, "%s %s", subject, how), old,
                                           new, verdict_not(is_safe), .is_of_type = true});
}

struct pair change_enter_generic(struct comparison *comparison, const struct pair *pair,
                                 const char *old, const char *new) {
    struct pair inner = *pair;
    inner.old_scope = scope_extend(&comparison->old.interpreter, pair->old_scope, old);
    inner.new_scope = scope_extend(&comparison->new.interpreter, pair->new_scope, new);
    if (old && new &&meaning_of_bounds(&comparison->old.interpreter, old, inner.old_scope) !=
                   meaning_of_bounds(&comparison->new.interpreter, new, inner.new_scope))
        change_add(comparison,
                   (struct change){pair->path, CHANGE_CHANGED, NULL, "type parameters changed", old,
                                   new, VERDICT_UNDECIDED});
    return inner;
}
