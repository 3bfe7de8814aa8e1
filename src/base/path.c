#include "base/path.h"

#include <stdlib.h>

const char *path_join(struct arena *arena, const char *folder, const char *name) {
    if (name[0] == '/' || !folder[0])
        return name;
    if (!name[0] || cstr_equal(name, "."))
        return folder;
    size_t folder_len = strlen(folder) - cstr_ends_with(folder, "/");
    size_t name_size = strlen(name) + 1;
    char *path = arena_alloc(arena, folder_len + 1 + name_size, 1);
    memcpy(path, folder, folder_len + 1);
    path[folder_len] = '/';
    memcpy(path + folder_len + 1, name, name_size);
    return path;
}

const char *path_parent(struct arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : arena_cstr(arena, (struct str){path, (size_t)(slash - path)});
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_below(const char *folder, const char *path) {
    if (cstr_equal(folder, path))
        return ".";
    size_t len = strlen(folder) - cstr_ends_with(folder, "/");
    return strncmp(path, folder, len) == 0 && path[len] == '/' ? path + len + 1 : NULL;
}

const char *path_shorten(const char *folder, const char *path) {
    const char *below = path_below(folder, path);
    return below ? below : path;
}

bool path_is_absolute(const char *path) {
    return path[0] == '/' || (path[0] && path[1] == ':' && path[2] == '/');
}

const char *path_without_dots(struct arena *arena, const char *path) {
    if (!strstr(path, "/."))
        return path;
    char *clean = arena_strdup(arena, path);
    size_t len = 0;
    for (const char *at = path; *at;) {
        struct str part = {at, 1 + strcspn(at + 1, "/")};
        at += part.len;
        if (str_equal(part, STR("/.."))) {
            while (len && clean[--len] != '/')
                continue;
        } else if (!str_equal(part, STR("/."))) {
            memcpy(clean + len, part.data, part.len);
            len += part.len;
        }
    }
    clean[len] = '\0';
    return len ? clean : "/";
}

const char *path_real(struct arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    if (!real)
        return NULL;
    const char *copy = arena_strdup(arena, real);
    free(real);
    return copy;
}

char *path_with_slashes(struct arena *arena, const char *path) {
    char *copy = arena_strdup(arena, path);
    for (char *at = copy; (at = strchr(at, '\\'));)
        *at = '/';
    return copy;
}
