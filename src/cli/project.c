#include "cli/project.h"

#include "base/file.h"
#include "lookup/files.h"
#include "project/absent.h"
#include "project/spelling.h"
#include "project/stale.h"

#include <unistd.h>

enum { MOST_NAMED_FILES = 10, FEW_NAMED_FILES = 3 };

/* A version with more of the project is passed over if much of it is out of date. */
static void note_fuller_version(struct call *call, const struct index *index) {
    const struct folder *fullest = &index->folder;
    VEC_EACH (const struct folder, folder, index->folders)
        if (folder->project_modules > fullest->project_modules)
            fullest = folder;
    if (fullest != &index->folder)
        call_note(call,
                  "the answer is for Python %s, with %s of the project. Python %s has %s, but is "
                  "out of date. Run mypy again, or choose with --python",
                  index->folder.python_version,
                  out_count(index->folder.project_modules, "module").text, fullest->python_version,
                  out_count(fullest->project_modules, NULL).text);
}

/* Not once it has begun to print, or may have used up standard input. */
static bool can_repeat(const struct call *call) {
    VEC_EACH (const char *, argument, call->arguments)
        if (cstr_equal(*argument, "-"))
            return false;
    return call->repeat && !call->out.column && !call->out.has_ended_line && !call->json.has_begun;
}

/* Ends the call at the first damaged page, so that no command has to cope with half of the rows.
 * What is not flushed yet of its answer is dropped. */
static _Noreturn void stop_at_damage(void *context, struct db *db) {
    struct call *call = context;
    struct error error = {0};
    bool is_default = call->is_live && db == call->index.db;
    bool is_repaired = is_default && project_repair(&call->project, &error);
    if (is_repaired && can_repeat(call)) {
        call_note(call, "the index was damaged, and has been built again");
        _exit((int)call->repeat(call->words));
    }
    if (is_repaired)
        error_set(&error, "the index was damaged, and has been built again. Repeat the command");
    else if (is_default)
        error_wrap(&error, "the index is damaged, and cannot be built again");
    else
        index_file_damaged(call_path(call, sqlite3_db_filename(db->handle, "main")), &error);
    out_line(&call->err, PLAIN, "mcidx: %s", error.message);
    _exit(EXIT_FAILED);
}

static bool prepare(struct call *call, struct index *index, struct error *error) {
    index->db->on_damage = stop_at_damage;
    index->db->damage_context = call;
    int64_t unreadable = 0;
    VEC_EACH (const struct folder, folder, index->folders)
        unreadable += folder->unreadable;
    if (unreadable)
        call_note(call,
                  "%s of the cache could not be read, so answers may be incomplete or old. mcidx "
                  "status says why",
                  out_count(unreadable, "record").text);
    const char *version = call_value(call, &option_python);
    if (!version)
        note_fuller_version(call, index);
    return !version ||
           index_choose_version(index, arena_cstr(&call->arena, spelling_trim(version)), error);
}

static void note_other_cache(struct call *call, const struct index_notes *notes) {
    const char *followed = call_path(call, notes->followed);
    const char *own = call_path(call, notes->own);
    if (notes->is_own_there && call->index.is_named)
        call_note(call, "the index follows %s. For the project's whole cache, run: mcidx build %s",
                  followed, own);
    else if (call->index.is_named)
        call_note(call, "the index follows %s", followed);
    else
        call_note(call, "the index follows %s, since mypy has written nothing to %s", followed,
                  own);
}

bool call_open_index(struct call *call, struct error *error) {
    const char *snapshot = call_value(call, &option_db);
    struct index_notes notes = {0};
    if (snapshot ? !index_open(&call->index, project_index_path(&call->project, snapshot), error)
                 : !project_open_default(&call->project, &call->index, &notes, error))
        return false;
    call->is_live = !snapshot;
    if (snapshot && call->command->gives_verdict && !index_check_file(&call->index, error))
        return false;
    call->is_cache_gone = notes.is_cache_gone;
    if (notes.was_damaged)
        call_note(call, "the index was damaged, and has been built again");
    if (notes.is_cache_gone)
        call_note(call, "the cache is gone, so the index answers as it is. Run mypy again");
    else if (notes.followed)
        note_other_cache(call, &notes);
    if (!prepare(call, &call->index, error))
        return false;
    if (!call->command->minds_changed_sources)
        call_note_changed(call);
    return true;
}

bool call_open_side(struct call *call, const char *typed, enum diff_side side, struct index *index,
                    struct error *error) {
    return project_open_side(&call->project, typed, side, index, error) &&
           (prepare(call, index, error) || error_wrap(error, "%s", typed));
}

/* "a.py, b.py and 7 more" */
static const char *list_files(struct call *call, struct cstr_vec paths, size_t most) {
    const char *list = "";
    for (size_t i = 0; i < paths.count && i < most; i++)
        list = arena_format(&call->arena, "%s%s%s", list, i ? ", " : "", paths.items[i]);
    return paths.count <= most
               ? list
               : arena_format(&call->arena, "%s and %s more", list,
                              out_count((long long)(paths.count - most), NULL).text);
}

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

bool call_allows_listing(struct call *call, const char *package) {
    return allows(call, package, false, NULL);
}

bool call_allows_threshold(struct call *call, const char *package) {
    return accepts_records(call, unreadable_behind(&call->index, package), "") &&
           allows(call, package, true, NULL);
}

bool call_allows_diff(struct call *call, const char *package, struct index *older) {
    return accepts_records(call, unreadable_behind(older, package), "OLD's ") &&
           accepts_records(call, unreadable_behind(&call->index, package), "NEW's ") &&
           allows(call, package, false, older);
}
