#include "indexer/plan/plan.h"

#include "base/file.h"
#include "base/path.h"
#include "indexer/plan/choose.h"
#include "indexer/plan/place.h"

#include <errno.h>

struct listing {
    VEC(struct store *) stores;
    struct cstr_vec copy_paths;
    struct error errors[POOL_MAX_THREADS];
};

struct describing {
    struct plan *plan;
    struct candidates chosen;
    size_t in_a_row;
    struct reader readers[POOL_MAX_THREADS];
};

static size_t list_store(void *context, size_t task, size_t thread) {
    struct listing *listing = context;
    if (!error_is_set(&listing->errors[thread]))
        store_list(listing->stores.items[task], listing->copy_paths.items[task],
                   &listing->errors[thread]);
    return 0;
}

static bool is_unchanged(const struct plan *plan, const struct store *store) {
    const uint64_t *stamp = map_get(&plan->ledger.store_stamps, str_from(store->name));
    return stamp && store->stamp != STAMP_RETRY && *stamp == store->stamp;
}

static bool list_stores(struct plan *plan, bool lists_all, struct error *error) {
    struct arena *arena = &plan->arenas[0];
    struct listing *listing = ARENA_NEW(arena, struct listing);
    for (size_t i = 0; i < plan->cache.stores.count; i++) {
        struct store *store = plan->cache.stores.items[i];
        if (store->is_listed || (!lists_all && is_unchanged(plan, store)))
            continue;
        VEC_PUSH(arena, listing->stores, store);
        VEC_PUSH(arena, listing->copy_paths,
                 workspace_file(plan->workspace, arena_format(arena, "store-%zu", i)));
    }
    if (!listing->stores.count)
        return true;
    /* Its lock would stop the build that we may wait for from updating in place. */
    db_close(&plan->ledger.db);
    struct pool_work work = {listing->stores.count, plan->request->thread_count, listing,
                             list_store};
    if (!workspace_acquire(plan->workspace, error) || !pool_run(&work, error))
        return false;
    for (size_t i = 0; i < POOL_MAX_THREADS; i++)
        if (error_is_set(&listing->errors[i]))
            return error_set(error, "%s", listing->errors[i].message);
    return true;
}

static void add_entries(struct plan *plan, struct entries entries) {
    struct arena *arena = &plan->arenas[0];
    VEC_EACH (const struct entry, entry, entries)
        VEC_PUSH(arena, plan->candidates, candidate_from_entry(arena, entry, &plan->ledger));
}

static void gather(struct plan *plan) {
    struct arena *arena = &plan->arenas[0];
    struct map unlisted = {0};
    plan->candidates.count = 0;
    add_entries(plan, plan->cache.loose);
    VEC_EACH (struct store *, store, plan->cache.stores) {
        if ((*store)->is_listed)
            add_entries(plan, (*store)->entries);
        else
            map_add(&unlisted, arena, str_from((*store)->name));
    }
    VEC_EACH (struct ledger_entry *, before, plan->ledger.entries)
        if (plan->info.is_cache_gone ||
            ((*before)->store && map_get(&unlisted, str_from((*before)->store))))
            VEC_PUSH(arena, plan->candidates, candidate_from_ledger(arena, *before));
}

static size_t describe_some(void *context, size_t task, size_t thread) {
    struct describing *describing = context;
    struct candidates chosen = describing->chosen;
    describing->readers[thread].root = describing->plan->cache.location.root;
    size_t start = task * describing->in_a_row;
    for (size_t i = start; i < chosen.count && i < start + describing->in_a_row; i++)
        candidate_describe(chosen.items[i], &describing->readers[thread],
                           &describing->plan->arenas[thread]);
    return 0;
}

static bool describe(struct plan *plan, bool (*is_chosen)(const struct candidate *),
                     struct error *error) {
    struct describing describing = {plan};
    VEC_EACH (struct candidate *, candidate, plan->candidates)
        if ((*candidate)->entry && !(*candidate)->meta_rows && is_chosen(*candidate))
            VEC_PUSH(&plan->arenas[0], describing.chosen, *candidate);
    /* Neighbours are in one store, for which two threads would have to take turns. */
    enum { FEWEST_IN_A_ROW = 128, ROWS_FOR_EACH_THREAD = 3 };
    size_t count = describing.chosen.count, thread_count = plan->request->thread_count;
    describing.in_a_row = count / (thread_count * ROWS_FOR_EACH_THREAD) + 1;
    if (describing.in_a_row < FEWEST_IN_A_ROW)
        describing.in_a_row = FEWEST_IN_A_ROW;
    struct pool_work work = {(count + describing.in_a_row - 1) / describing.in_a_row, thread_count,
                             &describing, describe_some};
    bool ok = pool_run(&work, error);
    for (size_t i = 0; i < POOL_MAX_THREADS; i++)
        reader_release(&describing.readers[i]);
    return ok;
}

/* A default index names what is in its project relatively, so that the project can be moved. */
static const char *as_stored(const struct plan *plan, const char *path) {
    const struct build_request *request = plan->request;
    return request->is_default_index ? path_shorten(request->project_root, path) : path;
}

/* mypy does not record its working folder. It is where the sources turn up, or else the likeliest
 * place. */
static const char *find_base(struct plan *plan) {
    const struct build_request *request = plan->request;
    const char *root = request->project_root;
    const char *home = request->cache_home;
    const char *parent = path_parent(&plan->arenas[0], plan->cache.location.root);
    if (!home && cstr_equal(parent, root))
        return root;
    if (home && sources_start_at(home, plan->candidates, true))
        return home;
    if (!cstr_equal(parent, home) && sources_start_at(parent, plan->candidates, false))
        return parent;
    if (sources_start_at(root, plan->candidates, true))
        return root;
    if (home)
        return home;
    bool is_usual = cstr_equal(path_name(plan->cache.location.root), CACHE_FOLDER);
    bool is_in_use = request->is_default_index || request->is_present;
    return !plan->info.is_named || (is_in_use && !is_usual) ? root : parent;
}

static void find_rules(struct plan *plan, const char *project, bool is_home) {
    const struct build_request *request = plan->request;
    if (cstr_equal(project, request->project_root))
        plan->rules = *request->rules;
    else if (!cstr_equal(project, plan->rules_root))
        plan->rules = walk_rules_for(&plan->arenas[0], project,
                                     is_home ? request->home_excludes : (struct cstr_vec){0});
    plan->rules_root = project;
}

/* Without the cache, an entry whose rows would have to be read is left out. */
static void drop_unreachable(struct plan *plan) {
    VEC_EACH (struct candidate *, candidate, plan->candidates)
        if (candidate_needs_data(*candidate))
            (*candidate)->now.reason = SKIP_VANISHED;
}

static void choose(struct plan *plan) {
    const struct build_request *request = plan->request;
    const char *root = request->project_root;
    const char *cache = plan->cache.location.root;
    const char *base = find_base(plan);
    plan->info = (struct build_info){MCIDX_VERSION,
                                     as_stored(plan, cache),
                                     plan->cache.location.only_version,
                                     as_stored(plan, base),
                                     request->is_default_index ? root : NULL,
                                     plan->info.is_named,
                                     .is_cache_gone = plan->info.is_cache_gone};
    plan->base = base;
    bool is_home = cstr_equal(base, request->cache_home);
    const char *project = !is_home && path_below(root, base) ? root : base;
    find_rules(plan, project, is_home);
    plan->project_root = request->is_past ? NULL : project;
    /* A snapshot may be of a saved copy of a cache, and must not lose what the project has lost
     * since. */
    bool may_be_saved = !request->is_default_index && !request->is_present && plan->info.is_named &&
                        !is_home && !cstr_equal(base, path_parent(&plan->arenas[0], cache));
    task_finish(&plan->walking);
    struct placing placing = {base,
                              project,
                              &plan->rules,
                              cstr_equal(project, plan->early_walk.root) ? &plan->early_walk : NULL,
                              .may_search = is_home || path_below(root, base),
                              .is_checkout = !plan->info.is_named && path_below(base, cache) &&
                                             file_exists(path_join(&plan->arenas[0], base, ".git")),
                              .keeps_deleted = request->is_past || may_be_saved};
    place_sources(plan->candidates, placing, &plan->arenas[0]);
    choose_entries(plan->candidates, base);
    if (plan->info.is_cache_gone)
        drop_unreachable(plan);
    /* A default index can look when it is asked. */
    if (!request->is_default_index && !request->is_past)
        find_changed_sources(plan->candidates, base);
}

static void compare_with_ledger(struct plan *plan) {
    struct arena scratch = {0};
    struct map seen = {0};
    const struct build_info *before = &plan->ledger.info;
    plan->has_changes = before->is_named != plan->info.is_named ||
                        before->is_cache_gone != plan->info.is_cache_gone ||
                        !cstr_equal(before->project_root, plan->info.project_root) ||
                        !cstr_equal(before->cache, plan->info.cache) ||
                        !cstr_equal(before->only_version, plan->info.only_version) ||
                        !cstr_equal(before->source_base, plan->info.source_base);
    VEC_EACH (struct candidate *, item, plan->candidates) {
        const struct candidate *candidate = *item;
        enum entry_kind kind = candidate->now.kind;
        plan->has_modules |= kind == ENTRY_MODULE || kind == ENTRY_UNLISTABLE;
        plan->has_changes |= candidate_has_changed(candidate);
        if (candidate->before)
            map_add(&seen, &scratch, str_from(candidate->before->record));
    }
    plan->gone.count = 0;
    VEC_EACH (struct ledger_entry *, facts, plan->ledger.entries)
        if (!map_get(&seen, str_from((*facts)->record)))
            VEC_PUSH(&plan->arenas[0], plan->gone, *facts);
    plan->has_changes |= plan->gone.count > 0;
    arena_release(&scratch);
}

/* An entry can come to life without changing. */
static bool needs_unlisted_stores(const struct plan *plan) {
    VEC_EACH (struct candidate *, item, plan->candidates) {
        const struct candidate *candidate = *item;
        if (!candidate->entry &&
            (candidate_needs_data(candidate) || candidate_needs_retry(candidate)))
            return true;
    }
    return false;
}

static bool make_pass(struct plan *plan, bool lists_all, struct error *error) {
    if (!list_stores(plan, lists_all, error))
        return false;
    gather(plan);
    if (!describe(plan, candidate_is_unknown, error))
        return false;
    choose(plan);
    compare_with_ledger(plan);
    return true;
}

static void walk_early(void *context) {
    struct plan *plan = context;
    plan->early_walk =
        walk_project(&plan->walk_arena, plan->request->project_root, plan->request->rules);
}

bool plan_make(struct plan *plan, const struct build_request *request, struct workspace *workspace,
               struct error *error) {
    *plan = (struct plan){request, workspace};
    if (request->had_sources && request->thread_count > 1)
        task_start(&plan->walking, walk_early, plan);
    if (!request->starts_over)
        plan->was_damaged =
            !ledger_load(&plan->ledger, request->index_path, request->checks_all_pages);
    struct cache_location location = request->cache;
    const struct build_info *info = &plan->ledger.info;
    struct arena *arena = &plan->arenas[0];
    plan->info.is_named = request->is_named || (request->follows_index && info->is_named);
    if (request->follows_index && info->is_named)
        location = (struct cache_location){
            arena_strdup(arena, index_file_path(arena, request->index_path, info, info->cache)),
            arena_strdup(arena, info->only_version)};
    /* Another release may make other rows from the same records. */
    plan->is_fresh = !cstr_equal(plan->ledger.info.mcidx_version, MCIDX_VERSION);
    if (plan->is_fresh)
        ledger_release(&plan->ledger);
    struct member_caches members =
        plan->info.is_named ? (struct member_caches){0} : request->members;
    bool may_outlive = (request->outlives_cache && !plan->is_fresh) ||
                       (request->may_lack_cache && !plan->info.is_named);
    if (may_outlive && !members.count && !file_exists(location.root) && errno == ENOENT)
        plan->cache = (struct cache){location, .is_settled = true};
    else if (!cache_crawl(&plan->cache, location, members, request->thread_count, error) ||
             !make_pass(plan, false, error))
        return false;
    task_finish(&plan->walking);
    plan->info.is_cache_gone = may_outlive && !plan->has_modules;
    if (plan->info.is_cache_gone) {
        plan->cache.loose.count = plan->cache.stores.count = 0;
        return make_pass(plan, false, error);
    }
    return (!needs_unlisted_stores(plan) || make_pass(plan, true, error)) &&
           describe(plan, candidate_needs_meta, error);
}

void plan_release(struct plan *plan) {
    task_finish(&plan->walking);
    arena_release(&plan->walk_arena);
    cache_close(&plan->cache);
    ledger_release(&plan->ledger);
    for (size_t i = 0; i < POOL_MAX_THREADS; i++)
        arena_release(&plan->arenas[i]);
}
