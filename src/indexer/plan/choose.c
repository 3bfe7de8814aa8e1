#include "indexer/plan/choose.h"

#include "base/path.h"
#include "python/names.h"

static const char *or_empty(const char *text) {
    return text ? text : "";
}

/* mypy does not rewrite data that has not changed, so `data_mtime` alone can be misleadingly
 * old. */
static int64_t stamp_of(const struct ledger_entry *facts) {
    int64_t mtime = facts->source_facts.mtime;
    return mtime > facts->data_mtime ? mtime : facts->data_mtime;
}

static int compare_modules(const struct ledger_entry *a, const struct ledger_entry *b) {
    int order = strcmp(a->python_version, b->python_version);
    return order ? order : strcmp(or_empty(a->module), or_empty(b->module));
}

/* Within a module, the newest comes first. Data with no meta has no stamps, and so comes last. */
static int compare_candidates(const void *first, const void *second) {
    const struct ledger_entry *a = &(*(struct candidate *const *)first)->now;
    const struct ledger_entry *b = &(*(struct candidate *const *)second)->now;
    int order = compare_modules(a, b);
    if (!order)
        order = COMPARE(stamp_of(b), stamp_of(a));
    if (!order)
        order = COMPARE(b->data_mtime, a->data_mtime);
    if (!order)
        order = cstr_compare_versions(or_empty(b->mypy_version), or_empty(a->mypy_version));
    return order ? order : strcmp(b->record, a->record);
}

static const char *source_of(const struct ledger_entry *facts, const char *base,
                             struct arena *scratch) {
    return path_join(scratch, base, facts->source ? facts->source : facts->path);
}

static bool matches_source(const struct ledger_entry *facts, const char *base,
                           struct arena *scratch) {
    return source_check_digest(source_of(facts, base, scratch), facts->source_facts) ==
           SOURCE_CURRENT;
}

static bool competes(const struct ledger_entry *facts) {
    return facts->module && !facts->reason;
}

static void supersede(struct ledger_entry *facts, const struct ledger_entry *winner) {
    facts->reason = SKIP_SUPERSEDED;
    facts->superseded_by = winner->record;
}

static bool is_of_member(const struct ledger_entry *facts) {
    return facts->record[0] == '/';
}

/* Whether an older entry goes before a newer one. In a workspace, a package goes before a copy of
 * it that a sibling has installed. */
static bool beats(const struct ledger_entry *facts, const struct ledger_entry *newer,
                  const char *base, struct arena *scratch) {
    if ((is_of_member(facts) || is_of_member(newer)) &&
        ledger_entry_is_of_project(facts) != ledger_entry_is_of_project(newer))
        return ledger_entry_is_of_project(facts);
    return !cstr_equal(facts->source_facts.digest, newer->source_facts.digest) &&
           !ledger_entry_is_of_folder(facts) && matches_source(facts, base, scratch) &&
           !matches_source(newer, base, scratch);
}

/* Times can mislead, as when a file is restored with its old one, so the digest comes first. Only
 * entries that differ in it make us read a source. */
static void choose_for_module(struct candidate **alternatives, size_t count, const char *base,
                              struct arena *scratch) {
    const struct ledger_entry *winner = NULL;
    for (size_t i = 0; i < count; i++) {
        const struct ledger_entry *facts = &alternatives[i]->now;
        if (competes(facts) && (!winner || beats(facts, winner, base, scratch)))
            winner = facts;
    }
    for (size_t i = 0; i < count; i++)
        if (competes(&alternatives[i]->now) && &alternatives[i]->now != winner)
            supersede(&alternatives[i]->now, winner);
}

/* Two packages of a workspace may each have a `tests` or an `app`. Records tell modules apart by
 * name alone, so all under such a name is left to the sources. */
static void drop_contested(struct candidates candidates, const char *base, struct arena *scratch) {
    struct map contested = {0};
    const struct ledger_entry *last = NULL;
    VEC_EACH (struct candidate *, candidate, candidates) {
        const struct ledger_entry *facts = &(*candidate)->now;
        if (!competes(facts) || !ledger_entry_is_of_project(facts) ||
            ledger_entry_is_of_folder(facts))
            continue;
        if (last && compare_modules(last, facts) == 0 &&
            (is_of_member(last) || is_of_member(facts)) &&
            !str_equal(name_parent(str_from(source_of(last, base, scratch))),
                       name_parent(str_from(source_of(facts, base, scratch)))))
            map_put(&contested, scratch, str_from(facts->module), (void *)facts);
        last = facts;
    }
    for (size_t i = 0; contested.count && i < candidates.count; i++) {
        struct ledger_entry *facts = &candidates.items[i]->now;
        for (struct str name = str_from(facts->module);
             competes(facts) && ledger_entry_is_of_project(facts) && name.data;
             name = name_parent(name))
            if (map_get(&contested, name))
                facts->reason = SKIP_CONTESTED;
    }
}

/* The entries that have one file as their source: in other versions of Python, or under other
 * names, as when its folder has become a package. */
struct readings {
    VEC(struct ledger_entry *) all;
    bool differ;
};

static void compare_readings(const struct readings *readings, const char *base,
                             struct arena *scratch) {
    struct map current = {0}; /* by the version of Python */
    struct ledger_entry **outdated =
        ARENA_ARRAY(scratch, struct ledger_entry *, readings->all.count);
    size_t count = 0;
    VEC_EACH (struct ledger_entry *, facts, readings->all) {
        struct ledger_entry *other = map_get(&current, str_from((*facts)->python_version));
        /* An editor that checks a file alone gives it a shorter name than its importers do. */
        if (!matches_source(*facts, base, scratch) ||
            (other && name_part_count(other->module) >= name_part_count((*facts)->module))) {
            outdated[count++] = *facts;
            continue;
        }
        if (other)
            outdated[count++] = other;
        map_put(&current, scratch, str_from((*facts)->python_version), *facts);
    }
    for (size_t i = 0; i < count; i++) {
        const struct ledger_entry *winner =
            map_get(&current, str_from(outdated[i]->python_version));
        if (winner)
            supersede(outdated[i], winner);
        else
            outdated[i]->is_behind = current.count > 0;
    }
}

static void choose_for_files(struct candidates candidates, const char *base,
                             struct arena *scratch) {
    struct map by_path = {0};
    VEC(struct readings *) disputed = {0};
    VEC_EACH (struct candidate *, candidate, candidates) {
        struct ledger_entry *facts = &(*candidate)->now;
        if (!competes(facts) || !ledger_entry_is_of_project(facts) || !facts->source_facts.digest)
            continue;
        struct str path = str_from(source_of(facts, base, scratch));
        struct readings *readings = map_get(&by_path, path);
        if (!readings)
            map_put(&by_path, scratch, path, readings = ARENA_NEW(scratch, struct readings));
        VEC_PUSH(scratch, readings->all, facts);
        const struct ledger_entry *first = readings->all.items[0];
        if (!readings->differ &&
            (!cstr_equal(facts->source_facts.digest, first->source_facts.digest) ||
             !cstr_equal(facts->module, first->module))) {
            readings->differ = true;
            VEC_PUSH(scratch, disputed, readings);
        }
    }
    VEC_EACH (struct readings *, readings, disputed)
        compare_readings(*readings, base, scratch);
}

void choose_entries(struct candidates candidates, const char *base) {
    struct arena scratch = {0};
    VEC_SORT(candidates, compare_candidates);
    drop_contested(candidates, base, &scratch);
    for (size_t start = 0, end = 0; start < candidates.count; start = end) {
        while (end < candidates.count &&
               compare_modules(&candidates.items[start]->now, &candidates.items[end]->now) == 0)
            end++;
        choose_for_module(candidates.items + start, end - start, base, &scratch);
    }
    choose_for_files(candidates, base, &scratch);
    arena_release(&scratch);
}

void find_changed_sources(struct candidates candidates, const char *base) {
    struct arena scratch = {0};
    VEC_EACH (struct candidate *, candidate, candidates) {
        struct ledger_entry *facts = &(*candidate)->now;
        facts->is_changed =
            ledger_entry_is_live(facts) &&
            source_check(source_of(facts, base, &scratch), facts->source_facts) == SOURCE_CHANGED;
    }
    arena_release(&scratch);
}
