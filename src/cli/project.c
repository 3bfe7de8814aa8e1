#include "cli/project.h"

#include "cli/commands.h"
#include "cli/trust.h"
#include "project/spelling.h"

#include <unistd.h>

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

static void mind_damage(struct call *call, struct index *index) {
    index->db->on_damage = stop_at_damage;
    index->db->damage_context = call;
}

static void look_ahead(void *context) {
    struct call *call = context;
    if (!call->command->look_ahead || call_has(call, &option_python))
        return;
    mind_damage(call, &call->index);
    call->command->look_ahead(call);
}

static bool prepare(struct call *call, struct index *index, struct error *error) {
    mind_damage(call, index);
    int64_t unreadable = 0;
    VEC_EACH (const struct folder, folder, index->folders)
        unreadable += folder->unreadable;
    if (unreadable)
        call_note(call,
                  "%s of the cache could not be read, so answers may be incomplete or old. mcidx "
                  "status says why",
                  out_count(unreadable, "record").text);
    if (index->folder.untested)
        call_note(call, "the cache's version is newer than those that this mcidx was tested with. "
                        "What does not read as they do is skipped");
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
    call->is_live = !snapshot;
    if (snapshot ? !index_open(&call->index, project_index_path(&call->project, snapshot), error)
                 : !project_open_default(&call->project, &call->index,
                                         (struct meanwhile){look_ahead, call}, &notes, error))
        return false;
    if (snapshot && call->command->gives_verdict && !index_check_file(&call->index, error))
        return false;
    if (notes.is_unfollowed && call->command->gives_verdict && call->command != &command_status)
        return error_set(error,
                         "%s takes no verdict from %s, which another checkout or an older mcidx "
                         "made. Run mypy to make a cache, or ask it as a snapshot with --db",
                         call->command->name, call_path(call, call->index.path));
    if (notes.was_damaged)
        call_note(call, "the index was damaged, and has been built again");
    if (notes.is_unfollowed)
        call_note(call, "there is no cache, and another checkout or an older mcidx made the index, "
                        "so it answers as it is. Run mypy");
    else if (index_lacks_cache(&call->index) && call->command->needs_cache)
        return error_set(
            error,
            "%s needs a cache, and there is none. Run mypy to make one (for example: mypy .)",
            call->command->name);
    else if (index_lacks_cache(&call->index))
        call_note(call,
                  "there is no cache, so the answer is from the sources alone. Running mypy would "
                  "add the types that it infers%s, and the views of declarations",
                  index_module(&call->index, STR("builtins")) ? ""
                                                              : ", the standard library's types");
    else if (call->index.info.is_cache_gone)
        call_note(call, "the cache is gone, so declarations stay as they were. Run mypy again");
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
