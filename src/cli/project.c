#include "cli/project.h"

#include "base/file.h"
#include "base/path.h"
#include "base/pool.h"
#include "indexer/watch.h"
#include "project/spelling.h"

#include <errno.h>
#include <stdlib.h>

enum { USEFUL_THREADS = 4 }; /* More would only wait for the writer. */

bool project_find(struct call *call, struct error *error) {
    struct arena *arena = &call->arena;
    call->project_root = call->working_folder = path_real(arena, ".");
    if (!call->working_folder)
        return error_set_errno(error, errno, "cannot find the working folder");
    for (const char *folder = call->working_folder;; folder = path_parent(arena, folder)) {
        if (file_is_folder(path_join(arena, folder, INDEX_FOLDER)) ||
            file_is_folder(path_join(arena, folder, CACHE_FOLDER))) {
            call->project_root = folder;
            return true;
        }
        if (cstr_equal(folder, "/"))
            return true;
    }
}

/* A shell leaves the ~ of --db=~/x and of a quoted variable alone. */
static const char *expand_home(struct arena *arena, const char *path) {
    const char *home = getenv("HOME");
    return home && cstr_starts_with(path, "~/") ? path_join(arena, home, path + 2) : path;
}

const char *project_index_path(struct call *call) {
    struct arena *arena = &call->arena;
    const char *given = call_value(call, &option_db);
    if (!given)
        return path_join(arena, call->project_root, INDEX_FOLDER "/index.db");
    /* Links are followed, so that a build replaces the file and not the link. */
    const char *path = path_join(arena, call->working_folder, expand_home(arena, given));
    const char *real = path_real(arena, path);
    const char *folder = path_real(arena, path_parent(arena, path));
    return real ? real : folder ? path_join(arena, folder, path_name(path)) : path;
}

static bool locate_default_cache(struct call *call, const char *index_path,
                                 struct cache_location *location, struct error *error) {
    struct arena *arena = &call->arena;
    struct db db;
    struct build_info info;
    bool is_built = index_file_open(&db, index_path, arena, &info, &(struct error){0});
    db_close(&db);
    if (is_built) {
        *location = (struct cache_location){index_file_path(arena, index_path, &info, info.cache),
                                            info.only_version};
        return file_is_folder(location->root) ||
               error_set(error,
                         "the cache that the index was built from, %s, is gone. Run mypy again, or "
                         "name another: mcidx build CACHE",
                         call_path(call, location->root));
    }
    const char *from_environment = getenv("MYPY_CACHE_DIR");
    const char *path = from_environment && *from_environment
                           ? expand_home(arena, from_environment)
                           : call_path(call, path_join(arena, call->project_root, CACHE_FOLDER));
    return cache_locate(arena, path, location, error);
}

static struct build_request request_for(struct call *call) {
    size_t cores = pool_core_count();
    return (struct build_request){.index_path = project_index_path(call),
                                  .project_root = call->project_root,
                                  .thread_count = cores < USEFUL_THREADS ? cores : USEFUL_THREADS,
                                  .is_default_index = !call_has(call, &option_db)};
}

bool project_request(struct call *call, const char *cache, struct build_request *request,
                     struct error *error) {
    *request = request_for(call);
    request->follows_index = !cache;
    return cache ? cache_locate(&call->arena, expand_home(&call->arena, cache), &request->cache,
                                error)
                 : locate_default_cache(call, request->index_path, &request->cache, error);
}

static bool open_default_index(struct call *call, const char *path, struct error *error) {
    struct index *index = &call->index;
    struct build_request request = request_for(call);
    request.follows_index = true;
    /* The stamp comes first, so that the watch cannot vouch for a newer index than the open one. */
    uint64_t stamp = file_stamp_at(path);
    bool is_built = index_open(index, path, &(struct error){0});
    if (is_built) {
        if (watch_is_current(path, stamp, index->cache))
            return true;
        request.cache = (struct cache_location){arena_strdup(&call->arena, index->cache),
                                                arena_strdup(&call->arena, index->only_version)};
        if (!file_exists(index->cache) && errno == ENOENT)
            return true;
    } else if (!locate_default_cache(call, path, &request.cache, error)) {
        return false;
    }
    index_close(index);

    struct build_result result;
    struct error cause = {0};
    if (!progress_build(&call->err, request, &result, &cause) &&
        !(is_built && result.cache_is_empty))
        return error_set(error, "%s%s", is_built ? "the index is out of date, and " : "",
                         cause.message);
    return index_open(index, path, error);
}

static void note_other_cache(struct call *call) {
    struct arena *arena = &call->arena;
    const struct index *index = &call->index;
    const char *own = path_join(arena, call->project_root, CACHE_FOLDER);
    if (cstr_equal(own, index->cache) && !index->only_version)
        return;
    const char *real = path_real(arena, own);
    if (real && (index->only_version || !cstr_equal(real, path_real(arena, index->cache))))
        call_note(call, "the index follows %s. For the project's whole cache, run: mcidx build %s",
                  call_path(call, path_join(arena, index->cache,
                                            index->only_version ? index->only_version : "")),
                  call_path(call, own));
}

bool project_prepare_index(struct call *call, struct index *index, struct error *error) {
    int64_t unreadable = 0;
    VEC_EACH (const struct folder, folder, index->folders)
        unreadable += folder->unreadable;
    if (unreadable)
        call_note(call,
                  "%s of the cache could not be read, so answers may be incomplete or old. mcidx "
                  "status says why",
                  out_count(unreadable, "record").text);
    const char *version = call_value(call, &option_python);
    return !version ||
           index_choose_version(index, arena_cstr(&call->arena, spelling_trim(version)), error);
}

bool project_open_index(struct call *call, struct error *error) {
    const char *path = project_index_path(call);
    if (call_has(call, &option_db)) {
        if (!index_open(&call->index, path, error))
            return false;
    } else {
        if (!open_default_index(call, path, error))
            return false;
        note_other_cache(call);
    }
    return project_prepare_index(call, &call->index, error);
}
