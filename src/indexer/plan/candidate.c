#include "indexer/plan/candidate.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/utf8.h"
#include "cache/store.h"

#include <errno.h>

struct candidate *candidate_from_ledger(struct arena *arena, const struct ledger_entry *before) {
    struct candidate *candidate = ARENA_NEW(arena, struct candidate);
    *candidate = (struct candidate){*before, before};
    if (before->kind == ENTRY_MODULE) { /* These are chosen anew in every run. */
        candidate->now.reason = SKIP_NONE;
        candidate->now.source = candidate->now.superseded_by = NULL;
        candidate->now.is_behind = candidate->now.is_changed = false;
    }
    return candidate;
}

/* Facts that came from the meta outlast a change of the data alone. */
static bool still_hold(const struct ledger_entry *before, const struct ledger_entry *now) {
    bool came_from_meta = before->source_facts.digest && !before->data_problem;
    return before->kind == now->kind && before->meta_stamp == now->meta_stamp &&
           (came_from_meta || before->data_stamp == now->data_stamp);
}

struct candidate *candidate_from_entry(struct arena *arena, const struct entry *entry,
                                       const struct ledger *ledger) {
    const struct place *place = entry->place;
    uint64_t meta_stamp = hash_number(hash_number(0, entry->meta.stamp), entry->err.stamp);
    struct ledger_entry now = {
        .python_version = place->python_version,
        .record = record_label(arena, place, entry->data.name),
        .store = place->store ? place->store->name : NULL,
        .kind = entry->kind,
        .data_stamp = entry->data.stamp,
        .meta_stamp = hash_number(meta_stamp, entry->meta_ex.stamp),
        .reason = entry->kind == ENTRY_LONE_META ? SKIP_NO_DATA : SKIP_NONE,
        .data_problem = entry->problem,
    };
    const struct ledger_entry *before = map_get(&ledger->by_record, str_from(now.record));
    struct candidate *candidate;
    if (before && !entry->problem && still_hold(before, &now)) {
        candidate = candidate_from_ledger(arena, before);
        candidate->now.data_stamp = now.data_stamp;
    } else {
        candidate = ARENA_NEW(arena, struct candidate);
        now.id = before ? before->id : 0;
        *candidate = (struct candidate){now, before};
    }
    candidate->entry = entry;
    candidate->shortage = file_is_shortage(entry->problem_errno) ? entry->problem_errno : 0;
    return candidate;
}

bool candidate_has_changed(const struct candidate *candidate) {
    return !candidate->before || !ledger_entry_equal(candidate->before, &candidate->now);
}

bool candidate_needs_retry(const struct candidate *candidate) {
    return candidate->now.data_stamp == STAMP_RETRY || candidate->now.meta_stamp == STAMP_RETRY;
}

bool candidate_is_unknown(const struct candidate *candidate) {
    const struct ledger_entry *now = &candidate->now;
    return now->kind == ENTRY_MODULE && !now->module && !now->data_problem;
}

/* A record's stamp says nothing about these, so it must be tried again next time. */
static bool is_transient(int read_errno) {
    return read_errno && read_errno != EFBIG && read_errno != EINVAL && read_errno != ELOOP;
}

/* `stamp` is that of the record that could not be read. */
static void note_read_failure(struct candidate *candidate, int read_errno, uint64_t *stamp) {
    if (file_is_shortage(read_errno))
        candidate->shortage = read_errno;
    if (is_transient(read_errno))
        *stamp = STAMP_RETRY;
}

void candidate_reject(struct candidate *candidate, int read_errno, const char *problem) {
    note_read_failure(candidate, read_errno, &candidate->now.data_stamp);
    if (read_errno == ENOENT)
        candidate->now.reason = SKIP_VANISHED;
    else
        candidate->now.data_problem = problem;
}

static const char *keep(struct arena *arena, struct str text) {
    return utf8_storable(arena, text).data;
}

static void note_meta_problem(struct candidate *candidate, const struct reader *reader,
                              const char *name, const struct error *problem, struct arena *arena) {
    note_read_failure(candidate, reader->read_errno, &candidate->now.meta_stamp);
    if (reader->read_errno == ENOENT)
        return;
    candidate->now.meta_record = record_label(arena, candidate->entry->place, name);
    candidate->now.meta_problem = keep(arena, str_from(problem->message));
}

static void set_source(struct candidate *candidate, struct str path, bool ignores_errors,
                       struct arena *arena) {
    struct ledger_entry *facts = &candidate->now;
    const char *home = candidate->entry->place->home;
    facts->path = path_with_slashes(arena, path.data ? keep(arena, path) : "");
    while (cstr_starts_with(facts->path, "./"))
        facts->path += 2;
    if (home && facts->path[0] && !path_is_absolute(facts->path))
        facts->path =
            path_without_dots(arena, arena_format(arena, "/%s/%s", home, facts->path)) + 1;
    facts->origin = rows_origin(facts->path, ignores_errors);
}

/* A leftover err may lie beside a newer meta_ex, or the reverse: the meta's release chooses. */
static void read_diagnostics(struct candidate *candidate, struct reader *reader,
                             struct arena *arena) {
    const struct entry *entry = candidate->entry;
    const char *release = candidate->now.mypy_version;
    if (!release || cstr_compare_versions(release, "1.20") < 0)
        return;
    const char *name = cstr_starts_with(release, "1.") ? entry->err.name : entry->meta_ex.name;
    struct meta meta = {0};
    struct error problem = {0};
    if (name && reader_diagnostics(reader, entry->place, name, &meta, &problem))
        rows_from_diagnostics(&meta, arena, candidate->meta_rows);
    else if (name)
        note_meta_problem(candidate, reader, name, &problem, arena);
}

static bool belongs_with_data(const struct meta *meta, const struct entry *entry) {
    bool suffixes_differ =
        cstr_ends_with(entry->data.name, ".ff") != cstr_ends_with(entry->meta.name, ".ff");
    return suffixes_differ == meta->has_untagged_data;
}

static bool describe_from_meta(struct candidate *candidate, struct reader *reader,
                               struct arena *arena) {
    const struct entry *entry = candidate->entry;
    struct ledger_entry *now = &candidate->now;
    struct meta meta;
    struct error problem = {0};
    if (!reader_meta(reader, entry, &meta, &problem)) {
        note_meta_problem(candidate, reader, entry->meta.name, &problem, arena);
        return false;
    }
    if (!belongs_with_data(&meta, entry))
        return false;
    now->module = keep(arena, meta.module);
    now->mypy_version = keep(arena, meta.mypy_version);
    now->platform = keep(arena, meta.platform);
    now->data_mtime = meta.data_mtime;
    now->source_facts = (struct source_facts){meta.size, meta.mtime, keep(arena, meta.digest)};
    now->is_untested = meta.is_untested;
    set_source(candidate, meta.path, meta.ignores_errors, arena);
    if (meta.has_untagged_data) {
        now->data_problem = READER_UNTAGGED_MESSAGE;
    } else if (meta.unknown_version) {
        now->data_problem = arena_format(arena,
                                         "its binary cache version, %u, is unknown to this mcidx. "
                                         "Upgrade mcidx, or run mypy with --no-fixed-format-cache",
                                         meta.unknown_version);
    } else {
        rows_from_imports(&meta, arena, candidate->meta_rows);
        rows_from_diagnostics(&meta, arena, candidate->meta_rows);
        read_diagnostics(candidate, reader, arena);
    }
    return true;
}

void candidate_describe(struct candidate *candidate, struct reader *reader, struct arena *arena) {
    candidate->meta_rows = ARENA_NEW(arena, struct meta_rows);
    if (candidate->entry->meta.name && describe_from_meta(candidate, reader, arena))
        return;
    struct error problem = {0};
    const struct node *file = reader_data(reader, candidate->entry, &problem);
    if (file) {
        candidate->now.module = keep(arena, file->name);
        set_source(candidate, file->target, false, arena);
    } else {
        candidate_reject(candidate, reader->read_errno, keep(arena, str_from(problem.message)));
    }
}

static bool was_live_as_same_module(const struct candidate *candidate) {
    return ledger_entry_is_live(candidate->before) &&
           cstr_equal(candidate->before->module, candidate->now.module);
}

bool candidate_needs_data(const struct candidate *candidate) {
    return ledger_entry_is_live(&candidate->now) &&
           !(was_live_as_same_module(candidate) &&
             candidate->before->data_stamp == candidate->now.data_stamp &&
             candidate->before->may_borrow == candidate->now.may_borrow &&
             cstr_equal(candidate->before->path, candidate->now.path) &&
             candidate->before->is_withheld == candidate->now.is_withheld);
}

bool candidate_needs_meta(const struct candidate *candidate) {
    return ledger_entry_is_live(&candidate->now) &&
           !(was_live_as_same_module(candidate) &&
             candidate->before->meta_stamp == candidate->now.meta_stamp &&
             candidate->before->is_withheld == candidate->now.is_withheld);
}
