#include "project/libraries.h"

#include "base/file.h"
#include "base/path.h"

#include <stdlib.h>

#define STUBS_IN_MYPY "mypy/typeshed/stdlib"

static void add_folder(struct arena *arena, struct cstr_vec *folders, const char *folder) {
    VEC_EACH (const char *, known, *folders)
        if (cstr_equal(*known, folder))
            return;
    if (file_is_folder(folder))
        VEC_PUSH(arena, *folders, folder);
}

static void add_environment(struct arena *arena, struct cstr_vec *folders, const char *prefix) {
    if (!prefix || *prefix != '/')
        return;
    const char *lib = path_join(arena, prefix, "lib");
    struct folder_items items = {0};
    folder_list(arena, lib, &items, &(struct error){0});
    VEC_EACH (const struct folder_item, item, items) {
        if (!item->is_folder || !cstr_starts_with(item->name, "python"))
            continue;
        add_folder(arena, folders, arena_format(arena, "%s/%s/site-packages", lib, item->name));
        add_folder(arena, folders, arena_format(arena, "%s/%s/dist-packages", lib, item->name));
    }
}

static void add_environments_in(struct arena *arena, struct cstr_vec *folders, const char *root) {
    struct folder_items items = {0};
    folder_list(arena, root, &items, &(struct error){0});
    VEC_EACH (const struct folder_item, item, items)
        if ((item->is_folder || item->name[0] == '.') &&
            file_exists(arena_format(arena, "%s/%s/pyvenv.cfg", root, item->name)))
            add_environment(arena, folders, path_join(arena, root, item->name));
}

/* Mypy's own stubs only tell where mypy is, which may be an environment of its own. */
static void add_known(struct arena *arena, struct cstr_vec *folders, struct cstr_vec known,
                      bool takes_mypys) {
    struct str last = {0};
    VEC_EACH (const char *, path, known) {
        const char *mark = strstr(*path, "-packages/");
        struct str folder = {*path, mark ? (size_t)(mark - *path) + strlen("-packages") : 0};
        if (!mark || str_equal(folder, last) ||
            cstr_starts_with(*path + folder.len, "/mypy/typeshed/") != takes_mypys)
            continue;
        last = folder;
        add_folder(arena, folders, arena_cstr(arena, folder));
    }
}

static const char *typeshed_among(struct arena *arena, struct cstr_vec folders) {
    VEC_EACH (const char *, folder, folders)
        if (file_exists(path_join(arena, *folder, STUBS_IN_MYPY "/builtins.pyi")))
            return path_join(arena, *folder, STUBS_IN_MYPY);
    return NULL;
}

/* A cache has only the modules that some checked file imports. The rest lie beside its builtins. */
static const char *typeshed_of(struct arena *arena, struct cstr_vec known) {
    VEC_EACH (const char *, path, known)
        if (cstr_ends_with(*path, "/stdlib/builtins.pyi") && file_exists(*path))
            return path_parent(arena, *path);
    return NULL;
}

/* A program is in the bin of its environment, perhaps behind a link as with pipx. */
static const char *typeshed_on_path(struct arena *arena) {
    const char *found = NULL;
    for (const char *path = getenv("PATH"); path && *path && !found; path += *path == ':') {
        int len = (int)strcspn(path, ":");
        const char *program =
            *path == '/' ? path_real(arena, arena_format(arena, "%.*s/mypy", len, path)) : NULL;
        struct cstr_vec folders = {0};
        if (program)
            add_environment(arena, &folders, path_parent(arena, path_parent(arena, program)));
        found = typeshed_among(arena, folders);
        path += len;
    }
    return found;
}

static const char *version_in(struct arena *arena, const char *folder) {
    const char *name = folder ? strstr(folder, "/lib/python3.") : NULL;
    name = name ? name + strlen("/lib/python") : NULL;
    return name ? arena_cstr(arena, (struct str){name, strspn(name, "0123456789.")}) : NULL;
}

struct libraries libraries_find(struct arena *arena, const char *root, struct cstr_vec known,
                                bool needs_typeshed) {
    struct libraries libraries = {0};
    struct cstr_vec *folders = &libraries.folders;
    add_known(arena, folders, known, false);
    add_environments_in(arena, folders, root);
    if (!folders->count)
        add_environment(arena, folders, getenv("VIRTUAL_ENV"));
    if (!folders->count)
        add_environment(arena, folders, getenv("CONDA_PREFIX"));
    if (!folders->count)
        add_known(arena, folders, known, true);
    libraries.typeshed =
        needs_typeshed ? typeshed_among(arena, *folders) : typeshed_of(arena, known);
    if (needs_typeshed && !libraries.typeshed)
        libraries.typeshed = typeshed_on_path(arena);
    /* Without an environment of the project's, mypy would search its own. */
    if (!folders->count && libraries.typeshed)
        add_known(arena, folders, (struct cstr_vec){&libraries.typeshed, 1, 1}, true);
    libraries.python_version =
        version_in(arena, folders->count ? folders->items[0] : libraries.typeshed);
    return libraries;
}

static bool look_in(struct arena *arena, const char *stem, struct library_file *file) {
    static const char *const endings[] = {"/__init__.pyi", "/__init__.py", ".pyi", ".py"};
    enum { FIRST_OF_A_MODULE = 2 }; /* Most stems are no folder, which spares a look. */
    for (size_t i = file_is_folder(stem) ? 0 : FIRST_OF_A_MODULE; i < COUNT_OF(endings); i++) {
        const char *path = arena_format(arena, "%s%s", stem, endings[i]);
        if (!file_exists(path))
            continue;
        *file = (struct library_file){file->module, path, endings[i][0] == '/',
                                      cstr_ends_with(path, "i")};
        return true;
    }
    return false;
}

const struct library_file *libraries_locate(const struct libraries *libraries, struct arena *arena,
                                            struct str module) {
    if (!module.len || module.data[0] == '.' || (!libraries->typeshed && !libraries->folders.count))
        return NULL;
    struct library_file *file = ARENA_NEW(arena, struct library_file);
    file->module = arena_cstr(arena, module);
    char *stem = arena_cstr(arena, module);
    if (strchr(stem, '/'))
        return NULL;
    int top = (int)strcspn(stem, ".");
    for (char *dot = stem; (dot = strchr(dot, '.'));)
        *dot = '/';
    if (libraries->typeshed && look_in(arena, path_join(arena, libraries->typeshed, stem), file)) {
        file->is_standard = true;
        return file;
    }
    VEC_EACH (const char *, folder, libraries->folders)
        if (look_in(arena, arena_format(arena, "%s/%.*s-stubs%s", *folder, top, stem, stem + top),
                    file) ||
            look_in(arena, path_join(arena, *folder, stem), file))
            return file;
    VEC_EACH (const char *, folder, libraries->folders)
        file->is_package |= file_is_folder(path_join(arena, *folder, stem));
    return file->is_package ? file : NULL;
}
