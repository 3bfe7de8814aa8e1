#include "project/project.h"

#include "base/file.h"
#include "base/path.h"
#include "cache/location.h"
#include "project/mypy_config.h"
#include "store/index_file.h"

#include <errno.h>

static bool is_root(struct arena *arena, const char *folder) {
    return file_is_folder(path_join(arena, folder, INDEX_FOLDER)) ||
           file_is_folder(path_join(arena, folder, CACHE_FOLDER)) ||
           file_exists(path_join(arena, folder, SETTINGS_FILE)) ||
           folder_is_repository(arena, folder) || mypy_config_in(arena, folder).cache_dir;
}

bool project_find(struct project *project, struct error *error) {
    struct arena *arena = &project->arena;
    const char *folder = project->working_folder = path_real(arena, ".");
    if (!folder)
        return error_set_errno(error, errno, "cannot find the working folder");
    for (; !is_root(arena, folder); folder = path_parent(arena, folder)) {
        if (cstr_equal(folder, "/")) {
            folder = project->working_folder;
            break;
        }
    }
    project->root = folder;
    return true;
}

void project_release(struct project *project) {
    arena_release(&project->arena);
    *project = (struct project){0};
}

const struct settings *project_settings(struct project *project, struct error *error) {
    if (project->settings)
        return project->settings;
    struct arena *arena = &project->arena;
    struct settings *settings = ARENA_NEW(arena, struct settings);
    const char *label = project_show_path(project, project->root);
    if (settings_read(arena, project->root, label, settings, error))
        project->settings = settings;
    return project->settings;
}

const struct walk_rules *project_rules(struct project *project, struct error *error) {
    if (!project->rules && project_settings(project, error)) {
        struct walk_rules *rules = ARENA_NEW(&project->arena, struct walk_rules);
        *rules = walk_rules_for(&project->arena, project->root, project->settings->excludes);
        project->rules = rules;
    }
    return project->rules;
}

const char *project_index_path(struct project *project, const char *snapshot) {
    struct arena *arena = &project->arena;
    if (!snapshot)
        return path_join(arena, project->root, INDEX_FOLDER "/index.db");
    /* A shell leaves the ~ of --db=~/x alone. Links are followed, so that a build replaces the file
     * and not the link. */
    const char *path = path_join(arena, project->working_folder, path_expand_home(arena, snapshot));
    const char *real = path_real(arena, path);
    const char *folder = path_real(arena, path_parent(arena, path));
    return real ? real : folder ? path_join(arena, folder, path_name(path)) : path;
}

const char *project_show_path(const struct project *project, const char *path) {
    return path_shorten(project->working_folder, path);
}
