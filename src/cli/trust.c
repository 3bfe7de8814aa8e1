#include "cli/trust.h"

#include "base/file.h"
#include "cli/output/lists.h"
#include "query/freshness/stale.h"
#include "query/names/absent.h"
#include "semantic/symbols/files.h"

enum { MOST_NAMED_FILES = 10, FEW_NAMED_FILES = 3 };

static const char *remedy(const struct call *call) {
    bool is_snapshot = !call->is_live && file_exists(call->index.path);
    return is_snapshot ? "Run mypy, and build the snapshot again" : "Run mypy again";
}

void call_note_changed(struct call *call) {
    struct cstr_vec changed = stale_files(&call->index);
    if (changed.count)
        call_note(call, "%s changed since mypy ran, so declarations may be old. %s%s",
                  list_files(call, changed, FEW_NAMED_FILES), remedy(call),
                  call->index.folder.behind
                      ? ", or choose the version that it last ran under with --python"
                      : "");
}

static bool accepts_records(struct call *call, struct cstr_vec records, const char *whose) {
    if (records.count)
        call_note(call,
                  "%s cannot be sure without %s%s, which could not be read. Delete the cache, and "
                  "run mypy again",
                  call->command->name, whose, list_files(call, records, FEW_NAMED_FILES));
    return !records.count;
}

bool call_trusts_records(struct call *call, const struct filter *scope, enum reliance reliance) {
    struct filter project = {.origins = 1U << ORIGIN_PROJECT};
    return accepts_records(
        call, unreadable_records(&call->index, scope ? scope : &project, reliance), "");
}

static struct cstr_vec unreadable_behind(struct index *index, const char *package) {
    struct filter scope = {0};
    VEC_PUSH(&index->arena, scope.packages, package);
    return unreadable_records(index, &scope, RELY_ON_DECLARATIONS);
}

void call_choose_version_for(struct call *call, const char *package) {
    const char *usual = call->index.folder.python_version;
    if (!call_has(call, &option_python) && stale_avoid(&call->index, package, call->is_live))
        call_note(call,
                  "the answer is for Python %s, since mypy has not checked %s as it is under %s",
                  call->index.folder.python_version, package, usual);
}

static bool was_checked(struct index *older, const char *name) {
    const struct module *module = index_module(older, str_from(name));
    const struct source_file *file = module ? files_of_module(older, module) : NULL;
    return module && (!file || file->flags & FILE_CHECKED);
}

static bool allows(struct call *call, const char *package, bool needs_all, struct index *older) {
    struct stale_package stale = stale_in_package(&call->index, package, call->is_live);
    if (stale.changed.count) {
        call_note(
            call, "cannot answer for %s: %s changed since mypy ran. %s%s", package,
            list_files(call, stale.changed, MOST_NAMED_FILES), remedy(call),
            stale.is_hidden_from_mypy
                ? ", after a touch of each: mypy misses an edit that keeps a file's size and time"
                : "");
        return false;
    }
    if (stale.changed_imports.count)
        call_note(call,
                  "%s imports %s, which changed since mypy ran, so types from there may be old. %s",
                  package, list_files(call, stale.changed_imports, FEW_NAMED_FILES), remedy(call));
    struct cstr_vec needed = {0};
    struct cstr_vec others = {0};
    VEC_EACH (const struct unchecked_file, file, stale.unchecked) {
        bool is_needed =
            needs_all || !stale.has_checked_module || (older && was_checked(older, file->module));
        struct cstr_vec *list = is_needed ? &needed : &others;
        VEC_PUSH(&call->arena, *list, file->path);
    }
    if (!stale.unchecked.count)
        return true;
    const char *advice = unchecked_advice(&call->index);
    if (needed.count)
        call_note(call, "cannot answer for %s: mypy has not checked %s. %s", package,
                  list_files(call, needed, MOST_NAMED_FILES), advice);
    else
        call_note(call, "the answer leaves out %s, which mypy has not checked. %s",
                  list_files(call, others, MOST_NAMED_FILES), advice);
    return !needed.count;
}

static bool is_tested(struct call *call, const struct index *index) {
    if (index->folder.untested)
        call_note(call,
                  "%s gives no verdict from a cache version that this mcidx was not tested with. "
                  "Upgrade mcidx, or run mypy with --no-fixed-format-cache",
                  call->command->name);
    return !index->folder.untested;
}

bool call_allows_listing(struct call *call, const char *package) {
    return allows(call, package, false, NULL);
}

bool call_allows_threshold(struct call *call, const char *package) {
    return is_tested(call, &call->index) &&
           accepts_records(call, unreadable_behind(&call->index, package), "") &&
           allows(call, package, true, NULL);
}

bool call_allows_diff(struct call *call, const char *package, struct index *older) {
    return is_tested(call, older) && is_tested(call, &call->index) &&
           accepts_records(call, unreadable_behind(older, package), "OLD's ") &&
           accepts_records(call, unreadable_behind(&call->index, package), "NEW's ") &&
           allows(call, package, false, older);
}
