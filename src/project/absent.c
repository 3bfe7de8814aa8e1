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

const char *unchecked_advice(struct index *index) {
    return index_may_lack_faulty_modules(index)
               ? "Run mypy on the whole project. " FAULTY_MODULES_ADVICE
               : "Run mypy on the whole project";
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
