#include "indexer/indexer.h"

#include "base/file.h"
#include "base/flusher.h"
#include "base/interrupt.h"
#include "base/path.h"
#include "indexer/apply.h"
#include "indexer/watch.h"
#include "sql.h"
#include "store/journal.h"

enum attempt { ATTEMPT_FAILED, ATTEMPT_DONE, ATTEMPT_OVERTAKEN };

static bool check_target(const struct build_request *request, struct error *error) {
    struct error cause = {0};
    enum index_state state = index_file_state(request->index_path, &cause);
    /* Whatever is in the default index's place is ours, though it may no longer say so. */
    if (state == INDEX_REFUSED || (state == INDEX_UNKNOWN && !request->is_default_index))
        return error_set(error, "will not overwrite: %s", cause.message);
    return true;
}

/* Running short of descriptors or memory is our failure, and must not cost the index its
 * modules. */
static bool had_the_means(const struct plan *plan, struct error *error) {
    VEC_EACH (struct candidate *, candidate, plan->candidates)
        if ((*candidate)->shortage)
            return error_set_errno(error, (*candidate)->shortage, "cannot read %s",
                                   (*candidate)->now.record);
    return true;
}

static bool is_final(const struct plan *plan) {
    VEC_EACH (struct candidate *, candidate, plan->candidates)
        if (candidate_needs_retry(*candidate))
            return false;
    return true;
}

/* If the cache has changed, the source plan has to wait for the new declarations. */
static bool has_work(struct plan *plan, struct source_plan *source_plan) {
    struct db *db = &plan->ledger.db;
    if (!plan->has_changes && !db->handle &&
        db_open(db, plan->request->index_path, DB_PUBLISHED, &(struct error){0}))
        db_run(db, sql_begin_reading, NO_VALUES);
    if (!plan->has_changes && db->handle && !error_is_set(&db->error))
        source_plan_take(source_plan, plan, db);
    if (error_is_set(&db->error))
        source_plan_release(source_plan);
    db_close(db);
    return !source_plan->is_taken || source_plan->has_changes;
}

static bool write_anew(struct plan *plan, struct source_plan *source_plan, const char *path,
                       size_t *decoded, struct error *error) {
    struct flusher flusher;
    bool ok = flusher_start(&flusher, path, error);
    if (ok) {
        ok = plan_apply(plan, source_plan, (struct draft){path}, decoded, error);
        ok = flusher_finish(&flusher, error) && ok;
    }
    return (ok || error_wrap(error, "cannot write %s", plan->request->index_path)) &&
           had_the_means(plan, error) && workspace_publish(plan->workspace, path, error);
}

/* A snapshot may be copied at any moment, so it is never written to. And past a third of the pages,
 * to write them twice costs more than a new file does. */
static bool publish_changes(const struct plan *plan, struct draft draft, struct error *error) {
    const char *index_path = plan->request->index_path;
    enum { FEW_PAGES = 128 };
    size_t changed = overlay_changed_count(draft.overlay);
    bool suits = plan->request->is_default_index &&
                 (changed <= FEW_PAGES || changed * 3 <= draft.overlay->base_page_count);
    enum journal_outcome outcome =
        suits ? journal_commit(index_path, draft.overlay, error) : JOURNAL_DECLINED;
    if (outcome != JOURNAL_DECLINED)
        return outcome == JOURNAL_COMMITTED;
    return (overlay_fill(draft.overlay, error) ||
            error_wrap(error, "cannot write %s", index_path)) &&
           workspace_publish(plan->workspace, draft.path, error);
}

static bool write_changes(struct plan *plan, struct source_plan *source_plan, const char *path,
                          size_t *decoded, struct error *error) {
    const char *index_path = plan->request->index_path;
    struct overlay overlay;
    struct draft draft = {path, &overlay};
    bool ok = overlay_open(&overlay, index_path, path, error) &&
              plan_apply(plan, source_plan, draft, decoded, error);
    ok = (ok || error_wrap(error, "cannot write %s", index_path)) && had_the_means(plan, error) &&
         interrupt_check(error) && publish_changes(plan, draft, error);
    overlay_close(&overlay);
    return ok;
}

static enum attempt carry_out(struct plan *plan, struct source_plan *source_plan,
                              uint64_t index_stamp, struct build_result *result,
                              struct error *error) {
    const struct build_request *request = plan->request;
    struct workspace *workspace = plan->workspace;
    result->cache_is_empty = !plan->has_modules && !plan->info.is_cache_gone;
    result->was_damaged = plan->was_damaged;
    if (result->cache_is_empty) {
        error_set(error,
                  "%s holds no mypy cache entries. Run mypy to make some (for example: mypy .). A "
                  "copy made with git or with tar --exclude-caches leaves them out",
                  plan->cache.location.root);
        return ATTEMPT_FAILED;
    }
    plan->watched =
        watch_stamps(&plan->arenas[0], request->index_path, index_stamp, plan->cache.location.root);
    bool must_write = has_work(plan, source_plan);
    if (must_write && !workspace_acquire(workspace, error))
        return ATTEMPT_FAILED;
    if (index_file_stamp(request->index_path) != index_stamp)
        return ATTEMPT_OVERTAKEN;
    if (must_write) {
        const char *path = workspace_file(workspace, "index.db");
        if (!(plan->is_fresh ? write_anew : write_changes)(plan, source_plan, path,
                                                           &result->decoded, error))
            return ATTEMPT_FAILED;
        result->wrote = true;
        index_stamp = index_file_stamp(request->index_path);
    }
    if (request->is_default_index && is_final(plan)) {
        source_plan_settle(source_plan);
        watch_save(request->index_path, index_stamp, &plan->cache, &source_plan->walk);
    }
    return ATTEMPT_DONE;
}

/* Plans without the lock, so that a build with nothing to do writes nothing at all. */
static enum attempt attempt(const struct build_request *request, struct workspace *workspace,
                            struct build_result *result, struct error *error) {
    uint64_t index_stamp = index_file_stamp(request->index_path);
    if (!check_target(request, error))
        return ATTEMPT_FAILED;
    struct plan plan;
    struct source_plan source_plan = {0};
    enum attempt outcome = plan_make(&plan, request, workspace, error)
                               ? carry_out(&plan, &source_plan, index_stamp, result, error)
                               : ATTEMPT_FAILED;
    source_plan_release(&source_plan);
    plan_release(&plan);
    return outcome;
}

static bool stays_out_of_cache(const struct build_request *request, struct error *error) {
    struct arena arena = {0};
    const char *cache = path_real(&arena, request->cache.root);
    bool is_inside = cache && path_below(cache, request->index_path);
    arena_release(&arena);
    return !is_inside || error_set(error,
                                   "%s is inside the cache, which mcidx never changes. Put the "
                                   "index elsewhere with --db",
                                   request->index_path);
}

bool indexer_run(const struct build_request *request, struct build_result *result,
                 struct error *error) {
    *result = (struct build_result){0};
    if (!stays_out_of_cache(request, error))
        return false;
    struct workspace workspace;
    workspace_init(&workspace, request->index_path, request->is_default_index);
    interrupt_defer();

    /* A workspace that is there belongs to a running build or to a killed one. */
    bool ok = !file_exists(workspace.path) || workspace_acquire(&workspace, error);
    enum attempt outcome = ok ? ATTEMPT_OVERTAKEN : ATTEMPT_FAILED;
    while (outcome == ATTEMPT_OVERTAKEN)
        outcome = attempt(request, &workspace, result, error);

    workspace_release(&workspace);
    interrupt_resume();
    return outcome == ATTEMPT_DONE;
}
