#include "project/project.h"

#include "base/file.h"
#include "base/path.h"
#include "cache/location.h"
#include "project/git.h"
#include "project/mypy_config.h"
#include "store/index_file.h"

#include <errno.h>

static bool is_root(struct arena *arena, const char *folder) {
    return file_is_folder(path_join(arena, folder, INDEX_FOLDER)) ||
           file_is_folder(path_join(arena, folder, CACHE_FOLDER)) ||
           file_exists(path_join(arena, folder, SETTINGS_FILE)) ||
           folder_is_repository(arena, folder) || mypy_config_in(arena, folder).cache_dir;
}

/* A root whose files a repository above it tracks is only one package of that. */
static void join_workspace(struct project *project) {
    struct arena *arena = &project->arena;
    const char *top = git_top(arena, project->root);
    struct settings settings = {0};
    if (!top || cstr_equal(top, project->root) ||
        (settings_read(arena, project->root, "", &settings, &(struct error){0}) &&
         settings.is_root) ||
        !GIT(arena, project->root, "ls-files", "-z", ".").len)
        return;
    project->package = path_below(top, project->root);
    project->root = top;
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
    join_workspace(project);
    return true;
}

void project_release(struct project *project) {
    arena_release(&project->arena);
    *project = (struct project){0};
}

static void add_under(struct arena *arena, struct cstr_vec *paths, const char *folder,
                      struct cstr_vec added) {
    VEC_EACH (const char *, path, added)
        VEC_PUSH(arena, *paths, path_join(arena, folder, *path));
}

/* A pyproject.toml that is not about mcidx may be a template, or a test's sample of a broken one.
 */
static bool speaks_of_mcidx(struct arena *arena, const char *folder) {
    struct buf text = {0};
    bool speaks =
        file_exists(path_join(arena, folder, SETTINGS_FILE)) ||
        (file_read(path_join(arena, folder, PYPROJECT_FILE), 1 << 24, &text, &(struct error){0}) &&
         strstr(buf_cstr(&text), "mcidx"));
    buf_release(&text);
    return speaks;
}

static bool read_packages(struct project *project, struct settings *all, struct walk_rules *rules,
                          struct error *error) {
    struct arena *arena = &project->arena;
    VEC_EACH (const char *, home, rules->ignored.homes) {
        const char *folder = path_join(arena, project->root, *home);
        if (walk_is_withheld(*home, rules) || !speaks_of_mcidx(arena, folder))
            continue;
        struct settings *settings = ARENA_NEW(arena, struct settings);
        if (!settings_read(arena, folder, project_show_path(project, folder), settings, error))
            return false;
        VEC_PUSH(arena, project->settled, (struct settled_folder){*home, settings});
        VEC_PUSH(arena, rules->ignored.rule_files, path_join(arena, folder, SETTINGS_FILE));
        add_under(arena, &all->excludes, *home, settings->excludes);
        add_under(arena, &all->harmless, *home, settings->harmless);
        rules->excludes = all->excludes;
    }
    return true;
}

const struct walk_rules *project_rules(struct project *project, struct error *error) {
    if (project->rules)
        return project->rules;
    struct arena *arena = &project->arena;
    struct settings *settings = ARENA_NEW(arena, struct settings);
    struct walk_rules *rules = ARENA_NEW(arena, struct walk_rules);
    if (!settings_read(arena, project->root, project_show_path(project, project->root), settings,
                       error))
        return NULL;
    *rules = walk_rules_for(arena, project->root, settings->excludes);
    /* Git lists no settings that it neither tracks nor ignores. */
    bool is_listed = !project->package;
    VEC_EACH (const char *, home, rules->ignored.homes)
        is_listed |= cstr_equal(*home, project->package);
    if (!is_listed)
        VEC_PUSH(arena, rules->ignored.homes, project->package);
    project->settled.count = 0;
    VEC_PUSH(arena, project->settled, (struct settled_folder){".", settings});
    if (!read_packages(project, settings, rules, error))
        return NULL;
    project->settings = settings;
    return project->rules = rules;
}

const struct settings *project_settings(struct project *project, struct error *error) {
    return project_rules(project, error) ? project->settings : NULL;
}

bool project_is_python(struct project *project) {
    static const char *const markers[] = {".git", PYPROJECT_FILE, "setup.py", "setup.cfg",
                                          SETTINGS_FILE};
    for (size_t i = 0; i < COUNT_OF(markers); i++)
        if (file_exists(path_join(&project->arena, project->root, markers[i])))
            return true;
    return false;
}

const char *project_folder(struct project *project, const char *path) {
    return path && !cstr_equal(path, ".") ? path_join(&project->arena, project->root, path)
                                          : project->root;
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
