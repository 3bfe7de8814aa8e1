#include "project/ignored.h"

#include "base/path.h"
#include "project/git.h"
#include "project/mypy_config.h"
#include "store/index_file.h"

#include "cache/location.h"

#include <stdlib.h>

static void add_rule_file(struct arena *arena, struct ignored *ignored, const char *folder,
                          const char *path) {
    VEC_PUSH(arena, ignored->rule_files, path_join(arena, folder, path));
}

static void find_rule_files(struct arena *arena, struct ignored *ignored, const char *root,
                            const char *top) {
    struct str answers[] = {GIT(arena, root, "rev-parse", "--git-path", "index", "--git-path",
                                "info/exclude", "--git-path", "config"),
                            GIT(arena, root, "config", "--path", "core.excludesFile")};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        struct cstr_vec paths = git_split(arena, answers[i], '\n');
        VEC_EACH (const char *, path, paths)
            add_rule_file(arena, ignored, i ? top : root, *path);
    }
    const char *xdg = getenv("XDG_CONFIG_HOME");
    const char *home = path_join(arena, root, path_expand_home(arena, "~"));
    const char *settings = path_join(arena, home, xdg && *xdg ? xdg : ".config");
    add_rule_file(arena, ignored, home, ".gitconfig");
    add_rule_file(arena, ignored, settings, "git/config");
    add_rule_file(arena, ignored, settings, "git/ignore");
    for (const char *folder = root; !cstr_equal(folder, top);)
        add_rule_file(arena, ignored, folder = path_parent(arena, folder), ".gitignore");
}

static void notice_home(struct arena *arena, struct ignored *ignored, struct map *seen,
                        const char *path) {
    static const char *const markers[] = {"mcidx.ini", "pyproject.toml", "setup.cfg",
                                          "mypy.ini",  ".mypy.ini",      NULL};
    const char *end = strstr(path, "/" CACHE_FOLDER "/"), *name = strrchr(path, '/');
    for (const char *const *marker = markers; name && !end && *marker; marker++)
        end = cstr_equal(name + 1, *marker) ? name : NULL;
    struct str home = {path, end ? (size_t)(end - path) : 0};
    if (end && map_add(seen, arena, home))
        VEC_PUSH(arena, ignored->homes, arena_cstr(arena, home));
}

/* Git also lists a folder that merely has nothing but ignored files in it, and then those files.
 * Such a folder must still be watched for new ones. */
static void add_listed(struct arena *arena, struct ignored *ignored, struct map *homes,
                       struct cstr_vec lines) {
    enum { PATH_AT = 2 }; /* after a letter, which is ? for what is not tracked */
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        notice_home(arena, ignored, homes, line + PATH_AT);
        struct str path = str_from(line + PATH_AT);
        bool is_folder = str_ends_with(path, STR("/"));
        if (line[0] != '?')
            ignored->tracks_index |= str_starts_with(path, STR(INDEX_FOLDER "/"));
        else if (!is_folder || i + 1 == lines.count || !cstr_starts_with(lines.items[i + 1], line))
            map_add(&ignored->paths, arena, str_slice(path, 0, path.len - is_folder));
    }
}

struct ignored ignored_read(struct arena *arena, const char *root) {
    struct ignored ignored = {0};
    const char *top = git_top(arena, root);
    if (!top)
        return ignored;
    find_rule_files(arena, &ignored, root, top);
    if (!cstr_equal(top, root) && GIT(arena, root, "check-ignore", "--quiet", ".").data)
        return ignored;
    struct str answer = GIT(arena, root, "ls-files", "-z", "-t", "--cached", "--others",
                            "--ignored", "--exclude-standard", "--directory");
    ignored.is_known = answer.data;
    struct map homes = {0};
    add_listed(arena, &ignored, &homes, git_split(arena, answer, '\0'));
    struct cstr_vec settings =
        git_split(arena,
                  GIT(arena, root, "ls-files", "-z", "--cached", "--others", "--exclude-standard",
                      "*/*.ini", "*/pyproject.toml", "*/setup.cfg"),
                  '\0');
    VEC_EACH (const char *, path, settings)
        notice_home(arena, &ignored, &homes, *path);
    return ignored;
}
