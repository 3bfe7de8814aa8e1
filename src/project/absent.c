#include "project/absent.h"

#include "base/file.h"
#include "base/path.h"
#include "sql.h"

bool index_may_lack_faulty_modules(struct index *index) {
    struct cstr_vec releases = index_texts(index, sql_live_releases, VALUES(index_version(index)));
    VEC_EACH (const char *, release, releases)
        if (cstr_compare_versions(*release, "1.19") < 0)
            return true;
    return false;
}

static bool is_package_folder(struct arena *arena, const char *path) {
    return file_exists(path_join(arena, path, "__init__.py"));
}

/* Looks beside the cache, in src/, and in the packages that those hold. */
static void find_absent(struct index *index, const struct map *sources, const char *relative,
                        struct cstr_vec *absent) {
    struct arena *arena = &index->arena;
    struct folder_items items = {0};
    folder_list(arena, path_join(arena, index->source_base, relative), &items, &(struct error){0});
    VEC_EACH (const struct folder_item, item, items) {
        const char *name = path_join(arena, relative, item->name);
        const char *path = path_join(arena, index->source_base, name);
        if (item->is_folder && (cstr_equal(name, "src") || is_package_folder(arena, path)))
            find_absent(index, sources, name, absent);
        else if (cstr_ends_with(name, ".py") && !map_get(sources, str_from(path)) &&
                 !map_get(sources, str_from(arena_format(arena, "%si", path))))
            VEC_PUSH(arena, *absent, name);
    }
}

struct cstr_vec index_absent_files(struct index *index) {
    struct cstr_vec absent = {0};
    if (!index_may_lack_faulty_modules(index))
        return absent;
    struct map sources = {0};
    struct modules modules = index_modules(index, NULL);
    VEC_EACH (struct module *, module, modules)
        map_add(&sources, &index->arena, str_from((*module)->source));
    find_absent(index, &sources, "", &absent);
    return absent;
}

bool index_lacks_module(struct index *index, const char *name) {
    static const char *const endings[] = {".py", ".pyi", "/__init__.py", "/__init__.pyi"};
    struct arena *arena = &index->arena;
    if (index_module(index, str_from(name)))
        return false;
    const struct module *package = index_module_above(index, str_from(name));
    if (package && !package->is_package)
        return false;
    char *below = arena_strdup(arena, package ? name + strlen(package->name) + 1 : name);
    for (char *dot = below; (dot = strchr(dot, '.'));)
        *dot = '/';
    const char *folder = !package                          ? index->source_base
                         : file_is_folder(package->source) ? package->source
                                                           : path_parent(arena, package->source);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (file_exists(arena_format(arena, "%s/%s%s", folder, below, endings[i])))
            return index_may_lack_faulty_modules(index);
    return false;
}
