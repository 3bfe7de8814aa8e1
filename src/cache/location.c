#include "cache/location.h"

#include "base/file.h"
#include "base/path.h"

#include <errno.h>

bool cache_is_version(const char *name) {
    static const char digits[] = "0123456789";
    size_t major = strspn(name, digits);
    if (!major || name[major] != '.')
        return false;
    size_t minor = strspn(name + major + 1, digits);
    return minor && !name[major + 1 + minor];
}

bool cache_is_folder(struct arena *arena, const char *folder) {
    struct folder_items items = {0};
    folder_list(arena, folder, &items, &(struct error){0});
    VEC_EACH (struct folder_item, item, items)
        if (cache_is_version(item->name))
            return true;
    return false;
}

bool cache_locate(struct arena *arena, const char *path, struct cache_location *location,
                  struct error *error) {
    const char *real = path_real(arena, path);
    if (!real && errno != ENOENT)
        return error_set_errno(error, errno, "cannot open %s", path);
    if (!real)
        return error_set(error,
                         "there is no mypy cache at %s. Run mypy to make one (for example: mypy "
                         ".), or name it: mcidx build PATH",
                         path);
    if (!file_is_folder(real))
        return error_set(error, "%s is a file. Name the cache's folder, such as " CACHE_FOLDER,
                         path);

    /* A .mypy_cache that is a link keeps its own path, which says where the project is. */
    struct str typed = str_from(path);
    while (str_ends_with(typed, STR("/")))
        typed.len--;
    const char *holder = str_equal(str_after_last(typed, '/'), STR(CACHE_FOLDER))
                             ? path_real(arena, path_parent(arena, arena_cstr(arena, typed)))
                             : real;
    const char *held = path_join(arena, holder ? holder : real, CACHE_FOLDER);
    if (file_is_folder(held))
        *location = (struct cache_location){held};
    else if (cache_is_version(path_name(real)) && !cache_is_folder(arena, real))
        *location = (struct cache_location){path_parent(arena, real), path_name(real)};
    else
        *location = (struct cache_location){real};
    return true;
}
