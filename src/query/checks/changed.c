#include "query/checks/changed.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/utf8.h"
#include "project/mypy_config.h"
#include "project/spelling.h"
#include "project/walk.h"
#include "python/text.h"
#include "semantic/symbols/files.h"

static bool is_octal(struct str text, size_t at) {
    return at < text.len && text.data[at] >= '0' && text.data[at] <= '7';
}

/* Git writes a byte that is not plain ASCII as an escape of C. */
static const char *unescape(struct arena *arena, struct str text) {
    char *path = arena_cstr(arena, text);
    size_t len = 0;
    for (size_t at = 0; at < text.len; at++) {
        char c = text.data[at];
        if (c == '\\' && is_octal(text, at + 1)) {
            unsigned byte = 0;
            for (int digits = 0; digits < 3 && is_octal(text, at + 1); digits++)
                byte = byte * 8 + (unsigned)(text.data[++at] - '0');
            c = (char)byte;
        } else if (c == '\\' && at + 1 < text.len) {
            c = text.data[++at];
            c = (char)(c == 't' ? '\t' : c == 'n' ? '\n' : c);
        }
        path[len++] = c;
    }
    path[len] = '\0';
    return path;
}

void changed_split(struct arena *arena, struct str list, struct cstr_vec *paths) {
    char separator = memchr(list.data, '\0', list.len) ? '\0' : '\n';
    for (size_t start = 0, end; start < list.len; start = end + 1) {
        const char *found = memchr(list.data + start, separator, list.len - start);
        end = found ? (size_t)(found - list.data) : list.len;
        const char *line = arena_cstr(arena, str_slice(list, start, end));
        struct str path = spelling_trim(line);
        bool is_quoted = path.data > line && path.data[-1] == '"';
        if (path.len)
            VEC_PUSH(arena, *paths, is_quoted ? unescape(arena, path) : arena_cstr(arena, path));
    }
}

/* The path without links in its folders, as far as those still exist. */
static const char *settle(struct arena *arena, const char *path) {
    const char *rest = path_name(path);
    const char *real;
    while (!(real = path_real(arena, path = path_parent(arena, path))) && !cstr_equal(path, "/"))
        rest = cstr_equal(path_name(path), ".") ? rest : path_join(arena, path_name(path), rest);
    return path_join(arena, real ? real : path, rest);
}

struct locator {
    struct index *index;
    const char *root;
    const char *starts[3];
    struct source_files files;
    struct changed_paths paths;
};

static void add_file(struct locator *locator, const char *path) {
    struct arena *arena = &locator->index->arena;
    VEC_PUSH(arena, locator->paths.python, utf8_storable(arena, str_from(path)).data);
}

static void add_folder(struct locator *locator, const char *folder) {
    VEC_EACH (const struct source_file *, file, locator->files)
        if (cstr_equal(folder, ".") || path_below(folder, (*file)->path))
            add_file(locator, (*file)->path);
}

/* A path may be there from more than one start. Each counts then, as each does if none is there. */
static bool add_from_each_start(struct locator *locator, const char *typed, bool must_exist) {
    struct arena *arena = &locator->index->arena;
    size_t before = locator->paths.python.count;
    for (size_t i = 0; i < COUNT_OF(locator->starts); i++) {
        const char *path = path_join(arena, locator->starts[i], typed);
        const char *real = path_real(arena, path);
        if (must_exist && !real)
            continue;
        const char *inside = real ? path_below(locator->root, real) : NULL;
        if (inside && file_is_folder(real)) {
            add_folder(locator, inside);
            return locator->paths.python.count > before;
        }
        const char *forms[] = {inside, path_below(locator->root, settle(arena, path))};
        for (size_t form = 0; form < COUNT_OF(forms); form++)
            if (forms[form] && walk_is_python(forms[form]))
                add_file(locator, forms[form]);
    }
    return locator->paths.python.count > before;
}

const char *changed_repository(struct arena *arena, const char *root) {
    for (const char *folder = root; !cstr_equal(folder, "/"); folder = path_parent(arena, folder))
        if (folder_is_repository(arena, folder))
            return folder;
    return root;
}

static bool exists_from_a_start(const struct locator *locator, const char *typed) {
    for (size_t i = 0; i < COUNT_OF(locator->starts); i++)
        if (file_exists(path_join(&locator->index->arena, locator->starts[i], typed)))
            return true;
    return false;
}

/* From the first start where it exists, or else the first that leads into the root; or NULL. */
static const char *other_inside(const struct locator *locator, const char *typed) {
    struct arena *arena = &locator->index->arena;
    bool exists = exists_from_a_start(locator, typed);
    for (size_t i = 0; i < COUNT_OF(locator->starts); i++) {
        const char *path = path_without_dots(arena, path_join(arena, locator->starts[i], typed));
        const char *inside = path_below(locator->root, settle(arena, path));
        if (exists ? file_exists(path) : inside != NULL)
            return inside;
    }
    return NULL;
}

/* Nothing is known of what imports what in there. */
static bool is_in_submodule(const struct locator *locator, const char *inside) {
    struct arena *arena = &locator->index->arena;
    for (; inside && !cstr_equal(inside, "."); inside = path_parent(arena, inside))
        if (folder_is_repository(arena, path_join(arena, locator->root, inside)))
            return true;
    return false;
}

/* A folder stands for the other files in it too. */
static void add_others_under(struct locator *locator, const char *folder, struct cstr_vec others) {
    VEC_EACH (const char *, path, others)
        if (folder && (cstr_equal(folder, ".") || path_below(folder, *path)))
            VEC_PUSH(&locator->index->arena, locator->paths.other, *path);
}

/* A project file that is a link changes with the file that it leads to. */
static void add_links(struct locator *locator) {
    struct arena *arena = &locator->index->arena;
    struct map changed = {0};
    VEC_EACH (const char *, path, locator->paths.python)
        map_add(&changed, arena, str_from(*path));
    VEC_EACH (const struct source_file *, file, locator->files) {
        const char *path = path_join(arena, locator->root, (*file)->path);
        struct stat status;
        const char *real =
            lstat(path, &status) == 0 && S_ISLNK(status.st_mode) ? path_real(arena, path) : NULL;
        const char *inside = real ? path_below(locator->root, real) : NULL;
        if (inside && map_get(&changed, str_from(inside)))
            add_file(locator, (*file)->path);
    }
}

struct changed_paths changed_locate(struct index *index, const char *working_folder,
                                    struct cstr_vec typed, struct cstr_vec others) {
    struct arena *arena = &index->arena;
    const char *root = files_root(index);
    const char *real = path_real(arena, root);
    root = real ? real : root;
    struct locator locator = {index,
                              root,
                              {working_folder, root, changed_repository(arena, root)},
                              files_of_project(index)};
    VEC_EACH (const char *, path, typed) {
        const char *meant =
            exists_from_a_start(&locator, *path) ? *path : path_with_slashes(arena, *path);
        const char *inside = other_inside(&locator, meant);
        if (!is_in_submodule(&locator, inside) &&
            add_from_each_start(&locator, meant, exists_from_a_start(&locator, meant))) {
            if (!walk_is_python(meant))
                add_others_under(&locator, inside, others);
            continue;
        }
        struct cstr_vec *left = inside ? &locator.paths.other : &locator.paths.foreign;
        VEC_PUSH(arena, *left, inside ? inside : *path);
    }
    add_links(&locator);
    return locator.paths;
}
