#include "project/layout.h"

#include "python/names.h"

/* A folder that has a Python file in it or under it. */
struct layout_folder {
    struct str path, name; /* the root's are empty */
    struct layout_folder *parent;
    const char *package; /* its dotted name; "" if imports start there; NULL until it is known */
    bool has_init, has_conftest;
    bool is_contested; /* another package at the top has the same name */
};

struct namer {
    struct arena *arena;
    struct layout *layout;
    const struct map *deleted;
    VEC(struct layout_folder *) folders; /* each comes after its parent */
};

static struct str folder_part(struct str path) {
    size_t name = str_after_last(path, '/').len;
    return str_slice(path, 0, name < path.len ? path.len - name - 1 : 0);
}

/* The path without its ending; for a package, that of its folder. */
static struct str stem_of(const struct layout_file *file) {
    struct str path = str_from(file->path);
    return file->is_package ? folder_part(path) : name_parent(path);
}

static struct layout_folder *folder_around(const struct layout *layout, struct str path) {
    return map_get(&layout->folders_by_path, folder_part(path));
}

static struct layout_folder *add_folder(struct namer *namer, struct str path) {
    struct layout_folder *folder = map_get(&namer->layout->folders_by_path, path);
    if (folder)
        return folder;
    folder = ARENA_NEW(namer->arena, struct layout_folder);
    *folder = (struct layout_folder){path, str_after_last(path, '/'),
                                     path.len ? add_folder(namer, folder_part(path)) : NULL};
    map_put(&namer->layout->folders_by_path, namer->arena, path, folder);
    map_add(&namer->layout->last_parts, namer->arena, folder->name);
    VEC_PUSH(namer->arena, namer->folders, folder);
    return folder;
}

/* A checked file tells what mypy called the folders above it. */
static void learn_packages(struct namer *namer, const struct layout_file *file) {
    struct str module = str_from(file->module);
    struct str package = file->is_package ? module : name_parent(module);
    struct layout_folder *folder = folder_around(namer->layout, str_from(file->path));
    for (; folder && !folder->package; folder = folder->parent) {
        folder->package = package.data ? arena_cstr(namer->arena, package) : "";
        if (!package.data)
            break;
        package = name_parent(package);
    }
}

/* Of a .py and a .pyi, an import gets the one that mypy checked, and otherwise the stub. */
static void add_file(struct namer *namer, struct layout_file *file) {
    struct str path = str_from(file->path);
    struct str name = str_after_last(path, '/');
    struct layout_folder *folder = add_folder(namer, folder_part(path));
    map_put(&namer->layout->files_by_path, namer->arena, path, file);
    file->is_checked = file->module != NULL;
    file->is_stub = cstr_ends_with(file->path, ".pyi");
    file->is_package = name_is_init_file(name.data);
    folder->has_init |= file->is_package;
    folder->has_conftest |= str_equal(name, STR("conftest.py"));

    map_add(&namer->layout->last_parts, namer->arena, str_after_last(stem_of(file), '/'));
    struct layout_file *other = map_get(&namer->layout->files_by_stem, stem_of(file));
    bool is_pair = other && other->is_package == file->is_package;
    bool wins = !other || (is_pair ? file->is_checked || !other->is_checked : file->is_package);
    if (wins)
        map_put(&namer->layout->files_by_stem, namer->arena, stem_of(file), file);
    if (!is_pair)
        return;
    file->has_implementation = true;
    if (!wins)
        file->shadow = other;
    else if (!other->is_checked)
        other->shadow = file;
}

static const char *name_under(struct arena *arena, const char *package, struct str part) {
    char *name =
        arena_format(arena, "%s%s%.*s", package, *package ? "." : "", (int)part.len, part.data);
    for (char *at = name + strlen(name) - part.len; *at; at++)
        if (*at == '.')
            *at = '_';
    return name;
}

static const char *name_by_path(struct arena *arena, struct str path) {
    const char *package = folder_part(path).len ? name_by_path(arena, folder_part(path)) : "";
    return name_under(arena, package, str_after_last(path, '/'));
}

/* Whether Python would know it by its own name alone. */
static bool is_top_package(const struct layout_folder *folder) {
    if (!folder->has_init || folder->package || !folder->parent)
        return false;
    for (folder = folder->parent; folder && !folder->package; folder = folder->parent)
        if (folder->has_init && folder->parent)
            return false;
    return !folder || !*folder->package;
}

static bool is_source_root(const struct layout_folder *folder) {
    if (!folder->parent)
        return true;
    if (!str_equal(folder->name, STR("src")))
        return false;
    while (folder->parent && !folder->has_init)
        folder = folder->parent;
    return !folder->parent;
}

/* A top package keeps its own name unless that is taken. All else is named by the way to it. */
static const char *package_of(struct arena *arena, const struct layout_folder *folder,
                              bool is_top) {
    if (is_source_root(folder))
        return "";
    if (folder->is_contested)
        return name_by_path(arena, folder->path);
    return name_under(arena, is_top ? "" : folder->parent->package, folder->name);
}

static void name_folders(struct namer *namer) {
    struct map tops = {0};
    VEC_EACH (struct layout_folder *, item, namer->folders) {
        struct layout_folder *folder = *item;
        if (!is_top_package(folder))
            continue;
        struct layout_folder *other = map_get(&tops, folder->name);
        folder->is_contested =
            other || map_get(namer->layout->cached, folder->name) ||
            (!is_source_root(folder->parent) && map_get(namer->deleted, folder->name)) ||
            (folder->parent->parent && map_get(&namer->layout->files_by_stem, folder->name));
        if (other)
            other->is_contested = true;
        map_put(&tops, namer->arena, folder->name, folder);
    }
    VEC_EACH (struct layout_folder *, item, namer->folders) {
        struct layout_folder *folder = *item;
        if (!folder->package)
            folder->package =
                package_of(namer->arena, folder, map_get(&tops, folder->name) == folder);
        if (*folder->package && !folder->has_init)
            map_put(&namer->layout->folders_by_name, namer->arena, str_from(folder->package),
                    folder);
    }
}

static bool is_taken(const struct layout *layout, const char *name) {
    return map_get(layout->cached, str_from(name)) ||
           map_get(&layout->files_by_name, str_from(name));
}

static void name_file(struct namer *namer, struct layout_file *file) {
    struct arena *arena = namer->arena;
    const char *package = folder_around(namer->layout, str_from(file->path))->package;
    struct str stem = name_parent(str_from(file->path));
    const char *name = file->is_package && *package
                           ? package
                           : name_under(arena, package, str_after_last(stem, '/'));
    if ((!*package || !file->is_package) && is_taken(namer->layout, name))
        name = name_by_path(arena, stem);

    file->module = name;
    if (is_taken(namer->layout, file->module))
        file->module = arena_format(arena, "%s@%s", name, file->is_stub ? "pyi" : "py");
    for (int number = 2; is_taken(namer->layout, file->module); number++)
        file->module = arena_format(arena, "%s@%d", name, number);
    map_put(&namer->layout->files_by_name, arena, str_from(file->module), file);
}

struct layout layout_make(struct arena *arena, struct layout_file *files, size_t count,
                          const struct map *cached, const struct map *deleted) {
    struct layout layout = {cached};
    struct namer namer = {arena, &layout, deleted};
    for (size_t i = 0; i < count; i++)
        add_file(&namer, &files[i]);
    for (size_t i = 0; i < count; i++) {
        if (!files[i].is_checked)
            continue;
        learn_packages(&namer, &files[i]);
        map_put(&layout.files_by_name, arena, str_from(files[i].module), &files[i]);
    }
    name_folders(&namer);
    /* Python takes a package before a module of the same name. */
    for (size_t i = 0; i < count; i++)
        if (!files[i].module && !files[i].shadow && files[i].is_package)
            name_file(&namer, &files[i]);
    for (size_t i = 0; i < count; i++)
        if (!files[i].module && !files[i].shadow)
            name_file(&namer, &files[i]);
    for (size_t i = 0; i < count; i++)
        if (files[i].shadow)
            files[i].module = files[i].shadow->module;
    for (size_t i = 0; i < count; i++)
        for (const struct layout_folder *folder = folder_around(&layout, str_from(files[i].path));
             folder->parent; folder = folder->parent)
            files[i].is_in_namespace |= !folder->has_init && *folder->package;
    return layout;
}

const struct layout_file *layout_file_at(const struct layout *layout, const char *path) {
    return path ? map_get(&layout->files_by_path, str_from(path)) : NULL;
}

static struct str path_under(struct arena *arena, struct str folder, struct str name) {
    size_t start = folder.len ? folder.len + 1 : 0;
    char *path = ARENA_ARRAY(arena, char, start + name.len + 1);
    if (start)
        ((char *)memcpy(path, folder.data, folder.len))[folder.len] = '/';
    for (size_t i = 0; i < name.len; i++)
        path[start + i] = (char)(name.data[i] == '.' ? '/' : name.data[i]);
    return (struct str){path, start + name.len};
}

/* Python searches a script's own folder, and pytest that of each test and conftest.py, or the one
 * above their top package. mypy has already said which of them a checked file needs. */
static bool is_searched(const struct layout_folder *folder, const struct layout_file *importer) {
    return !folder->parent ||
           (!folder->has_init && (folder->has_conftest || !importer->is_checked));
}

/* What `things`, which are by path, has for `name` in a folder, or in its src. */
static const void *look_in(const struct layout *layout, struct arena *scratch,
                           const struct map *things, const struct layout_folder *folder,
                           const struct layout_file *importer, struct str name) {
    const void *found = is_searched(folder, importer)
                            ? map_get(things, path_under(scratch, folder->path, name))
                            : NULL;
    /* The `import celery` in a celery.py means the library. */
    if (found && (found != importer || importer->is_package))
        return found;
    folder = map_get(&layout->folders_by_path, path_under(scratch, folder->path, STR("src")));
    found = folder && is_source_root(folder)
                ? map_get(things, path_under(scratch, folder->path, name))
                : NULL;
    return found == importer ? NULL : found;
}

static const void *look_under(struct arena *scratch, const struct map *things, const char *root,
                              struct str name) {
    return map_get(things, path_under(scratch, str_from(cstr_equal(root, ".") ? "" : root), name));
}

static size_t folders_in_common(struct str root, const char *path) {
    size_t count = 0;
    for (size_t at = 0; at < root.len && root.data[at] == path[at]; at++)
        count += path[at] == '/';
    return count;
}

/* The root that is nearest to the importer counts. Between two that are as near, nothing says which
 * is meant: the import then leads nowhere, and so its uses are possible ones of both. */
static const void *look_in_import_roots(const struct layout *layout, struct arena *scratch,
                                        const struct map *things,
                                        const struct layout_file *importer, struct str name) {
    const void *found = NULL;
    size_t best = 0;
    VEC_EACH (const char *, root, layout->import_roots) {
        const void *thing = look_under(scratch, things, *root, name);
        size_t nearness = thing ? 1 + folders_in_common(str_from(*root), importer->path) : 0;
        if (thing && nearness >= best)
            found = nearness > best || thing == found ? thing : NULL;
        best = nearness > best ? nearness : best;
    }
    return found;
}

bool layout_is_for_pytest(const struct layout_file *file) {
    const char *name = str_after_last(str_from(file->path), '/').data;
    return cstr_starts_with(name, "test_") || cstr_ends_with(name, "_test.py") ||
           cstr_equal(name, "conftest.py");
}

/* The same in the nearest folder that has it. A name with dots in front says which folder. */
static const void *search(const struct layout *layout, struct arena *scratch,
                          const struct map *things, const struct layout_file *importer,
                          struct str name) {
    const struct layout_folder *folder = folder_around(layout, str_from(importer->path));
    size_t dots = 0;
    while (dots < name.len && name.data[dots] == '.' && folder)
        folder = dots++ ? folder->parent : folder;
    if (dots || !folder)
        return folder && dots < name.len
                   ? map_get(things,
                             path_under(scratch, folder->path, str_slice(name, dots, name.len)))
                   : NULL;
    const void *found = look_in(layout, scratch, things, folder, importer, name);
    /* pytest puts its `pythonpath` before the folder that it runs in. */
    if (!found && layout_is_for_pytest(importer))
        found = look_in_import_roots(layout, scratch, things, importer, name);
    for (folder = folder->parent; folder && !found; folder = folder->parent)
        found = look_in(layout, scratch, things, folder, importer, name);
    return found ? found : look_in_import_roots(layout, scratch, things, importer, name);
}

struct layout_answer layout_find(const struct layout *layout, struct arena *scratch,
                                 const struct layout_file *importer, struct str name) {
    const struct layout_file *file = map_get(&layout->files_by_name, name);
    const struct layout_folder *folder = map_get(&layout->folders_by_name, name);
    bool is_settled = !importer ||
                      (map_get(layout->cached, name) && (importer->is_checked || !file)) ||
                      !map_get(&layout->last_parts, str_after_last(str_after_last(name, '.'), '/'));
    if (!is_settled) {
        const struct layout_file *near =
            search(layout, scratch, &layout->files_by_stem, importer, name);
        file = near ? near : file;
    }
    if (file)
        return (struct layout_answer){file->module, file};
    if (!is_settled && !folder)
        folder = search(layout, scratch, &layout->folders_by_path, importer, name);
    if (!folder)
        return (struct layout_answer){0};
    /* mypy may have named the files in a namespace package as if imports started there. */
    return (struct layout_answer){*folder->package ? folder->package : arena_cstr(scratch, name)};
}

struct layout_answer layout_find_in(const struct layout *layout, struct arena *scratch,
                                    struct cstr_vec folders, struct str name) {
    VEC_EACH (const char *, folder, folders) {
        const struct layout_file *file = look_under(scratch, &layout->files_by_stem, *folder, name);
        if (file)
            return (struct layout_answer){file->module, file};
    }
    return (struct layout_answer){0};
}
