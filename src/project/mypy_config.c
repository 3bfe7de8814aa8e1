#include "project/mypy_config.h"

#include "base/file.h"
#include "base/path.h"
#include "project/ini.h"
#include "project/toml.h"
#include "python/names.h"

#include <ctype.h>
#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

#define KEY "cache_dir"

const char *path_expand_home(struct arena *arena, const char *path) {
    if (path[0] != '~')
        return path;
    size_t len = strcspn(path, "/");
    const char *home = len == 1 ? getenv("HOME") : NULL;
    if (!home) {
        const struct passwd *user =
            len == 1 ? getpwuid(getuid())
                     : getpwnam(arena_cstr(arena, (struct str){path + 1, len - 1}));
        home = user ? user->pw_dir : NULL;
    }
    return home ? arena_format(arena, "%s%s", home, path + len) : path;
}

/* The $NAME or ${NAME} that `text` starts with. Its name is "no value" if there is none. */
static struct str variable_at(const char *text, size_t *len) {
    if (cstr_starts_with(text, "${")) {
        *len = strcspn(text, "}") + 1;
        return text[*len - 1] ? (struct str){text + 2, *len - 3} : (struct str){0};
    }
    for (*len = 1; isalnum((unsigned char)text[*len]) || text[*len] == '_';)
        ++*len;
    return (struct str){text + 1, *len - 1};
}

/* As os.path.expandvars does, this leaves a variable that is not set as it is. */
static const char *expand_variables(struct arena *arena, const char *text, const char *config) {
    struct buf out = {0};
    while (*text) {
        size_t len = strcspn(text, "$");
        const char *value = NULL;
        if (!len) {
            const char *name = arena_cstr(arena, variable_at(text, &len));
            if (!name)
                len = strlen(text);
            else if (cstr_equal(name, "MYPY_CONFIG_FILE_DIR"))
                value = path_parent(arena, config);
            else
                value = getenv(name);
        }
        buf_add(&out, value ? str_from(value) : (struct str){text, len});
        text += len;
    }
    const char *expanded = arena_cstr(arena, buf_str(&out));
    buf_release(&out);
    return expanded;
}

static struct mypy_config read_config(struct arena *arena, const char *path) {
    struct ini_sections sections;
    if (!file_exists(path) || !config_load(arena, path, &sections, &(struct error){0}))
        return (struct mypy_config){0};
    bool is_toml = cstr_ends_with(path, ".toml");
    const char *name = is_toml ? "tool.mypy" : "mypy";
    const char *own = NULL, *inherited = NULL;
    bool has_section = false;
    VEC_EACH (const struct ini_section, section, sections) {
        bool is_own = cstr_equal(section->name, name);
        has_section |= is_toml ? name_is_within(section->name, name) : is_own;
        if (is_own || (!is_toml && cstr_equal(section->name, "DEFAULT")))
            VEC_EACH (const struct ini_key, key, section->keys)
                if (cstr_equal(key->name, KEY))
                    *(is_own ? &own : &inherited) = key->lines.count ? key->lines.items->text : "";
    }
    /* mypy passes over a file that other programs share, unless it has a section there. */
    if (!has_section)
        return (struct mypy_config){is_toml || cstr_equal(path_name(path), "setup.cfg") ? NULL
                                                                                        : path};
    const char *value = own ? own : inherited;
    return (struct mypy_config){
        path, value ? path_expand_home(arena, expand_variables(arena, value, path)) : NULL};
}

struct mypy_config mypy_config_in(struct arena *arena, const char *folder) {
    static const char *const names[] = {"mypy.ini", ".mypy.ini", "pyproject.toml", "setup.cfg"};
    struct mypy_config config = {0};
    for (size_t i = 0; i < COUNT_OF(names) && !config.path; i++)
        config = read_config(arena, path_join(arena, folder, names[i]));
    return config;
}

bool folder_is_repository(struct arena *arena, const char *folder) {
    return file_exists(path_join(arena, folder, ".git")) ||
           file_exists(path_join(arena, folder, ".hg"));
}

static struct mypy_config config_of_user(struct arena *arena) {
    const char *xdg = getenv("XDG_CONFIG_HOME");
    const char *paths[] = {xdg && *xdg ? path_join(arena, xdg, "mypy/config") : NULL,
                           "~/.config/mypy/config", "~/.mypy.ini"};
    struct mypy_config config = {0};
    for (size_t i = 0; i < COUNT_OF(paths) && !config.path; i++)
        if (paths[i])
            config = read_config(arena, path_expand_home(arena, paths[i]));
    return config;
}

struct mypy_config mypy_config_for(struct arena *arena, const char *folder) {
    for (;; folder = path_parent(arena, folder)) {
        struct mypy_config config = mypy_config_in(arena, folder);
        if (config.path)
            return config;
        if (folder_is_repository(arena, folder) || cstr_equal(folder, "/"))
            return config_of_user(arena);
    }
}
