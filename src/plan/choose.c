#include "plan/choose.h"

static const char *or_empty(const char *text) {
    return text ? text : "";
}

/* mypy does not rewrite data that has not changed, so `data_mtime` alone can be misleadingly
 * old. */
static int64_t stamp_of(const struct facts *facts) {
    int64_t mtime = facts->source_facts.mtime;
    return mtime > facts->data_mtime ? mtime : facts->data_mtime;
}

static int compare_modules(const struct facts *a, const struct facts *b) {
    int order = strcmp(a->python_version, b->python_version);
    return order ? order : strcmp(or_empty(a->module), or_empty(b->module));
}

/* Within a module, the best comes first. Data with no meta has no stamps, and so comes last. */
static int compare_candidates(const void *first, const void *second) {
    const struct facts *a = &(*(struct candidate *const *)first)->now;
    const struct facts *b = &(*(struct candidate *const *)second)->now;
    int order = compare_modules(a, b);
    if (!order)
        order = COMPARE(stamp_of(b), stamp_of(a));
    if (!order)
        order = COMPARE(b->data_mtime, a->data_mtime);
    if (!order)
        order = cstr_compare_versions(or_empty(b->mypy_version), or_empty(a->mypy_version));
    return order ? order : strcmp(b->record, a->record);
}

void choose_newest(struct candidates candidates, struct arena *arena) {
    VEC_SORT(candidates, compare_candidates);
    const struct facts *winner = NULL;
    VEC_EACH (struct candidate *, candidate, candidates) {
        struct facts *facts = &(*candidate)->now;
        if (!facts->module || facts->reason)
            continue;
        if (winner && compare_modules(winner, facts) == 0)
            facts->reason = arena_format(arena, "superseded by %s", winner->record);
        else
            winner = facts;
    }
}
