#include "project/caches.h"

#include "base/file.h"
#include "base/path.h"
#include "project/mypy_config.h"

#include <stdlib.h>

#define VARIABLE "MYPY_CACHE_DIR"

enum { MOST_SUGGESTED = 5, MOST_SEARCHED_FOLDERS = 2000 };

/* Without links or dots, if it is there. A .mypy_cache keeps its name, as cache_locate() has it. */
static const char *settle(struct arena *arena, const char *path) {
    const char *real = path_real(arena, path);
    return real && !cstr_equal(path_name(path), CACHE_FOLDER) ? real : path;
}

static struct own_cache configured_for(struct arena *arena, const char *folder) {
    struct own_cache plain = {path_join(arena, folder, CACHE_FOLDER)};
    struct mypy_config config = mypy_config_for(arena, folder);
    if (!config.cache_dir)
        return plain;
    const char *path = settle(arena, path_join(arena, folder, config.cache_dir));
    /* Before 1.15, mypy did not look in the folders above. */
    const char *holder = path_parent(arena, config.path);
    bool is_above = !cstr_equal(holder, folder) && path_below(holder, folder);
    return is_above && !file_exists(path) && file_is_folder(plain.path)
               ? plain
               : (struct own_cache){path, config.path};
}

/* A relative cache_dir starts where mypy runs, which may be below its configuration. */
static struct own_cache configured_in(struct project *project) {
    struct own_cache at_root = configured_for(&project->arena, project->root);
    if (!at_root.set_by || file_exists(at_root.path))
        return at_root;
    struct own_cache here = configured_for(&project->arena, project->working_folder);
    return file_exists(here.path) ? here : at_root;
}

struct own_cache caches_own(struct project *project) {
    struct arena *arena = &project->arena;
    const char *value = getenv(VARIABLE);
    if (!value || !value[strspn(value, " \t\r\n")])
        return configured_in(project);
    value = path_expand_home(arena, value);
    const char *at_root = path_join(arena, project->root, value);
    const char *here = path_join(arena, project->working_folder, value);
    return (struct own_cache){
        settle(arena, !file_exists(at_root) && file_exists(here) ? here : at_root), "$" VARIABLE};
}

/* Breadth first, so that the nearest are named and a huge tree costs little. */
static const char *list_caches_below(struct project *project) {
    struct arena *arena = &project->arena;
    struct cstr_vec folders = {0};
    const char *list = NULL;
    size_t count = 0;
    VEC_PUSH(arena, folders, project->root);
    for (size_t i = 0; i < folders.count && i < MOST_SEARCHED_FOLDERS; i++) {
        struct folder_items items = {0};
        folder_list(arena, folders.items[i], &items, &(struct error){0});
        VEC_EACH (const struct folder_item, item, items) {
            const char *path = path_join(arena, folders.items[i], item->name);
            if (cstr_equal(item->name, CACHE_FOLDER) && count++ < MOST_SUGGESTED)
                list = arena_format(arena, "%s%s%s", list ? list : "", list ? ", " : "",
                                    project_show_path(project, path));
            else if (item->is_folder && item->name[0] != '.' &&
                     !cstr_equal(item->name, "node_modules"))
                VEC_PUSH(arena, folders, path);
        }
    }
    return list;
}

bool caches_locate_own(struct project *project, struct cache_location *location,
                       struct error *error) {
    struct arena *arena = &project->arena;
    struct own_cache own = caches_own(project);
    const char *shown = project_show_path(project, own.path);
    const char *set_by = own.set_by ? project_show_path(project, own.set_by) : NULL;
    if (set_by && cstr_equal(own.path, "/dev/null"))
        return error_set(error,
                         "%s turns mypy's cache off. Make one and name it: mypy --cache-dir "
                         "PATH . && mcidx build PATH",
                         set_by);
    if (file_exists(own.path))
        return cache_locate(arena, shown, location, error);
    const char *others = list_caches_below(project);
    return error_set(error,
                     "there is no mypy cache at %s%s%s. Run mypy to make one (for example: mypy .; "
                     "dmypy writes none), or name it: mcidx build PATH%s%s",
                     shown, set_by ? ", the place set by " : "", set_by ? set_by : "",
                     others ? ". Found: " : "", others ? others : "");
}

bool caches_locate(struct project *project, const char *typed, struct cache_location *location,
                   const char **home, struct error *error) {
    struct arena *arena = &project->arena;
    const char *path = path_expand_home(arena, typed);
    const char *folder = path_real(arena, path);
    if (!folder && strchr(path, '\\'))
        folder = path_real(arena, path = path_with_slashes(arena, path));
    *home = NULL;
    if (folder && file_is_folder(folder) && !cache_is_folder(arena, folder)) {
        struct own_cache own =
            cstr_equal(folder, project->root) ? caches_own(project) : configured_for(arena, folder);
        /* A cache that all projects share is not what the name of some other folder means. */
        bool is_its_own = cstr_equal(folder, project->root) || path_below(folder, own.path) ||
                          (own.set_by && path_below(folder, own.set_by));
        if (own.set_by && is_its_own && file_is_folder(own.path)) {
            *home = folder;
            path = own.path;
        }
    }
    if (!cache_locate(arena, path, location, error))
        return false;
    if (!*home && cstr_equal(path_name(location->root), CACHE_FOLDER))
        *home = path_parent(arena, location->root);
    return true;
}

bool caches_is_own(struct project *project, struct cache_location location) {
    struct arena *arena = &project->arena;
    const char *own = caches_own(project).path;
    if (location.only_version || cstr_equal(own, location.root))
        return !location.only_version;
    const char *real = path_real(arena, own);
    return real && cstr_equal(real, path_real(arena, location.root));
}

struct member_caches caches_of_members(struct project *project) {
    struct arena *arena = &project->arena;
    const struct walk_rules *rules = project_rules(project, &(struct error){0});
    struct member_caches members = {0};
    struct map seen = {0};
    map_add(&seen, arena, str_from(caches_own(project).path));
    for (size_t i = 0; rules && i < rules->ignored.homes.count; i++) {
        const char *home = rules->ignored.homes.items[i];
        const char *path = configured_for(arena, path_join(arena, project->root, home)).path;
        if (!walk_is_withheld(home, rules) && cache_is_folder(arena, path) &&
            map_add(&seen, arena, str_from(path)))
            VEC_PUSH(arena, members, (struct member_cache){path, home});
    }
    return members;
}
