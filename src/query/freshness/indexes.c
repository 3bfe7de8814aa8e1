#include "query/freshness/indexes.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "base/path.h"
#include "base/task.h"
#include "indexer/watch.h"
#include "project/caches.h"
#include "project/mypy_config.h"
#include "semantic/symbols/files.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { USEFUL_THREADS = 4 }; /* More would only wait for the writer. */

static struct build_request request_for(struct project *project, struct build_order order) {
    size_t cores = task_core_count();
    if (!order.thread_count)
        order.thread_count = cores < USEFUL_THREADS ? cores : USEFUL_THREADS;
    return (struct build_request){.index_path = project_index_path(project, order.snapshot),
                                  .project_root = project->root,
                                  .thread_count = order.thread_count,
                                  .is_default_index = !order.snapshot,
                                  .follows_index = !order.cache,
                                  .starts_over = order.starts_over,
                                  .reporter = project->reporter};
}

static bool name_cache(struct project *project, const char *typed, struct build_request *request,
                       struct error *error) {
    const char *home;
    if (!caches_locate(project, typed, &request->cache, &home, error))
        return false;
    request->is_named = !caches_is_own(project, request->cache);
    struct member_caches members = request->is_default_index && !request->cache.only_version
                                       ? caches_of_members(project)
                                       : (struct member_caches){0};
    VEC_EACH (const struct member_cache, member, members) {
        if (cstr_equal(member->root,
                       request->cache.root)) { /* The default index is of all of them. */
            request->cache.root = caches_own(project).path;
            request->is_named = false;
            return true;
        }
    }
    /* A default index stays its project's, even if mypy ran in a subfolder. */
    if (home && !(request->is_default_index && path_below(project->root, home)))
        request->cache_home = home;
    return true;
}

/* An index follows the cache that was named for it, and otherwise the project's own. While that is
 * not there, it stays with the last one. */
static void follow(struct project *project, const struct index *index,
                   struct build_request *request) {
    struct arena *arena = &project->arena;
    const char *own = caches_own(project).path;
    bool is_at_home = request->is_default_index || cstr_equal(index->source_base, project->root);
    request->is_named = index->is_named;
    request->cache = (struct cache_location){arena_strdup(arena, index->cache),
                                             arena_strdup(arena, index->only_version)};
    if (!index->is_named && is_at_home && !cstr_equal(own, index->cache) &&
        cache_is_folder(arena, own))
        cache_locate(arena, own, &request->cache, &(struct error){0});
    else if (request->is_default_index ? !path_below(project->root, index->source_base)
                                       : !is_at_home)
        request->cache_home = arena_strdup(arena, index->source_base);
}

static bool is_tracked(struct project *project) {
    const struct walk_rules *rules = project_rules(project, &(struct error){0});
    return rules && rules->ignored.tracks_index;
}

/* Whether a default index may have come with the checkout, and so may say anything. */
static bool is_foreign(struct project *project, const struct index *index) {
    return index->info.folder_id != index_folder_id(&project->arena, index->path) ||
           is_tracked(project);
}

/* Of a foreign index, only the choice of a cache may count: that of an older mcidx, or of a copy.
 */
static void take_over(struct project *project, const struct index *index,
                      struct build_request *request) {
    bool is_doubted = request->is_default_index && is_foreign(project, index);
    request->starts_over |= is_doubted;
    if (is_doubted &&
        (is_tracked(project) || !(cstr_equal(index->info.project_root, project->root) ||
                                  (path_below(project->root, index->cache) &&
                                   path_below(project->root, index->source_base)))))
        request->cache = (struct cache_location){caches_own(project).path};
    else
        follow(project, index, request);
}

static bool find_rules(struct project *project, struct build_request *request,
                       struct error *error) {
    const char *home = request->cache_home;
    if (home && !cstr_equal(home, project->root)) {
        struct arena *arena = &project->arena;
        struct settings settings;
        const char *label = project_show_path(project, home);
        if (!settings_read(arena, home, label, &settings, error))
            return false;
        request->home_excludes = settings.excludes;
    }
    request->rules = project_rules(project, error);
    request->members = caches_of_members(project);
    return request->rules;
}

static bool run(struct project *project, struct build_request *request, struct build_result *result,
                struct error *error) {
    *result = (struct build_result){0};
    bool ok = find_rules(project, request, error) && indexer_run(request, result, error);
    if (project->reporter.end)
        project->reporter.end(project->reporter.context);
    return ok;
}

static bool is_damaged(const struct index *index) {
    return index->db->is_damaged ||
           index_file_state(index->path, &(struct error){0}) == INDEX_UNKNOWN;
}

/* A workspace needs no cache at its top, and the default index of a project needs none at all. */
static bool locate_own(struct project *project, struct build_request *request,
                       struct error *error) {
    struct arena *arena = &project->arena;
    const char *own = caches_own(project).path;
    request->may_lack_cache = request->is_default_index && project_is_python(project);
    if (file_is_folder(own) || !(request->may_lack_cache || caches_of_members(project).count))
        return caches_locate_own(project, &request->cache, error);
    request->cache = (struct cache_location){
        file_exists(own) ? path_join(arena, project->root, CACHE_FOLDER) : own};
    return true;
}

/* Leaves alone a cache that has been named. */
static bool find_cache(struct project *project, struct build_request *request,
                       struct error *error) {
    struct index index;
    struct build_request following = *request;
    bool is_built = index_open(&index, request->index_path, &(struct error){0});
    if (is_built)
        take_over(project, &index, &following);
    is_built = is_built && !index_lacks_cache(&index);
    index_close(&index);
    request->starts_over = following.starts_over;
    if (request->cache.root)
        return true;
    if (!is_built)
        return locate_own(project, request, error);
    *request = following;
    return file_is_folder(request->cache.root) ||
           (!request->is_named && caches_of_members(project).count) ||
           error_set(error,
                     "the cache that the index was built from, %s, is gone. Run mypy again, or "
                     "name another: mcidx build CACHE",
                     project_show_path(project, request->cache.root));
}

bool project_repair(struct project *project, struct error *error) {
    struct build_request request = request_for(project, (struct build_order){.starts_over = true});
    return find_cache(project, &request, error) &&
           run(project, &request, &(struct build_result){0}, error);
}

bool project_build(struct project *project, struct build_order order, struct build_result *result,
                   struct index *index, struct error *error) {
    *index = (struct index){0};
    struct build_request request = request_for(project, order);
    request.checks_all_pages = true;
    return (order.snapshot || index_folder_is_plain(&project->arena, request.index_path, error)) &&
           (!order.cache || name_cache(project, order.cache, &request, error)) &&
           find_cache(project, &request, error) && run(project, &request, result, error) &&
           index_open(index, request.index_path, error);
}

/* NULL if it is to follow another from now on. */
static const char *lasting_cache(struct project *project, const struct index *index,
                                 struct build_request request) {
    follow(project, index, &request);
    return cstr_equal(request.cache.root, index->cache) ? index->cache : NULL;
}

static bool has_damaged_page(const char *path) {
    struct index index;
    struct error ignored = {0};
    if (index_open(&index, path, &ignored))
        index_check_file(&index, &ignored);
    bool is_damaged = index.db->is_damaged;
    index_close(&index);
    return is_damaged;
}

static bool open_fresh(struct project *project, struct index *index, struct meanwhile meanwhile,
                       struct index_notes *notes, struct error *error) {
    struct build_request request = request_for(project, (struct build_order){0});
    const char *path = request.index_path;
    *index = (struct index){0};
    if (!index_folder_is_plain(&project->arena, path, error))
        return false;
    /* The stamp comes first, so that the watch cannot vouch for a newer index than the open one. */
    struct watch_check check;
    watch_begin(&check, path, index_file_stamp(path));
    bool is_built = index_open(index, path, &(struct error){0});
    const char *cache = is_built ? lasting_cache(project, index, request) : NULL;
    if (meanwhile.run && watch_is_promising(&check, cache))
        meanwhile.run(meanwhile.context);
    if (watch_finish(&check, cache))
        return true;
    request.had_sources = is_built && cstr_equal(files_root(index), request.project_root);
    if (is_built && index_lacks_cache(index)) {
        request.starts_over = is_foreign(project, index);
        if (!locate_own(project, &request, error))
            return false;
    } else if (is_built) {
        take_over(project, index, &request);
        request.outlives_cache = true;
        notes->is_unfollowed =
            (request.starts_over || !cstr_equal(index->info.mcidx_version, MCIDX_VERSION)) &&
            !cache_is_folder(&project->arena, request.cache.root) &&
            !caches_of_members(project).count;
        if (notes->is_unfollowed)
            return index_check_file(index, error);
    } else {
        notes->was_damaged = is_damaged(index);
        if (!locate_own(project, &request, error))
            return notes->was_damaged && error_wrap(error, "the index is damaged");
    }
    index_close(index);

    struct build_result result;
    struct error cause = {0};
    bool ok = run(project, &request, &result, &cause);
    if (!ok && has_damaged_page(path)) {
        cause = (struct error){0};
        request.checks_all_pages = true;
        ok = run(project, &request, &result, &cause);
    }
    notes->was_damaged |= result.was_damaged;
    if (!ok)
        return error_set(error, "%s%s",
                         notes->was_damaged ? "the index is damaged, and "
                         : is_built         ? "the index is out of date, and "
                                            : "",
                         cause.message);
    return index_open(index, path, error);
}

bool project_open_default(struct project *project, struct index *index, struct meanwhile meanwhile,
                          struct index_notes *notes, struct error *error) {
    *notes = (struct index_notes){0};
    if (!open_fresh(project, index, meanwhile, notes, error))
        return false;
    struct arena *arena = &project->arena;
    if (!caches_is_own(project, (struct cache_location){index->cache, index->only_version})) {
        notes->followed =
            path_join(arena, index->cache, index->only_version ? index->only_version : "");
        notes->own = caches_own(project).path;
        notes->is_own_there = file_is_folder(notes->own);
    }
    return true;
}

/* The file is unlinked as soon as it is open, so nothing is left behind. */
static bool index_aside(struct project *project, const char *cache, enum diff_side side,
                        struct index *index, struct error *error) {
    struct arena *arena = &project->arena;
    struct build_request request = request_for(project, (struct build_order){cache});
    request.is_default_index = false;
    request.is_past = side == SIDE_OLD;
    request.is_present = side == SIDE_NEW;
    if (!name_cache(project, cache, &request, error))
        return false;
    const char *temporary = getenv("TMPDIR");
    temporary =
        path_join(arena, project->working_folder, temporary && *temporary ? temporary : "/tmp");
    char *folder = arena_format(arena, "%s/mcidx-XXXXXX", temporary);
    interrupt_defer();
    bool ok =
        mkdtemp(folder) || error_set_errno(error, errno, "cannot create a folder in %s", temporary);
    request.index_path = path_join(arena, folder, "index.db");
    ok = ok && run(project, &request, &(struct build_result){0}, error) &&
         index_open(index, request.index_path, error);
    unlink(request.index_path);
    rmdir(folder);
    interrupt_resume();
    return ok;
}

bool project_follows(struct project *project, const char *cache) {
    struct error ignored = {0};
    struct cache_location location;
    const char *home;
    struct index index;
    bool follows = index_open(&index, project_index_path(project, NULL), &ignored) &&
                   caches_locate(project, cache, &location, &home, &ignored) &&
                   caches_is_own(project, location) && cstr_equal(index.cache, location.root) &&
                   !index.only_version;
    index_close(&index);
    return follows;
}

bool project_open_side(struct project *project, const char *typed, enum diff_side side,
                       struct index *index, struct error *error) {
    *index = (struct index){0};
    const char *path = path_real(&project->arena, path_expand_home(&project->arena, typed));
    if (!path)
        return error_set_errno(error, errno, "%s", typed);
    return file_is_folder(path) ? index_aside(project, typed, side, index, error)
                                : index_open(index, path, error) && index_check_file(index, error);
}
