#include "query/freshness/stale.h"

#include "base/path.h"
#include "cache/source_state.h"
#include "python/names.h"
#include "query/freshness/reach.h"
#include "semantic/symbols/exports.h"
#include "semantic/symbols/files.h"
#include "semantic/symbols/resolve.h"
#include "sql.h"

struct cstr_vec stale_files(struct index *index) {
    return index_texts(index, sql_changed_project_files, VALUES(index_version(index)));
}

/* The folder of `package` that a file of it is in, with a slash at its end. It is "no value" if the
 * package is just that file. */
static struct str folder_of(const struct source_file *file, const char *package) {
    struct str folder = str_from(file->path);
    size_t depth = name_part_count(file->module->name) - name_part_count(package) +
                   name_is_init_file(path_name(file->path));
    if (!depth)
        return (struct str){0};
    for (; depth > 0; depth--) {
        folder.len -= str_ends_with(folder, STR("/"));
        folder.len -= str_after_last(folder, '/').len;
    }
    return folder;
}

/* The name that a file below a package's folder would be imported by, or NULL if there is none. */
static const char *module_at(struct arena *arena, const char *package, const char *below) {
    size_t len = strcspn(below, ".- ");
    if (!cstr_equal(below + len, ".py") && !cstr_equal(below + len, ".pyi"))
        return NULL;
    char *name = arena_format(arena, "%s.%.*s", package, (int)len, below);
    for (char *slash = name; (slash = strchr(slash, '/'));)
        *slash = '.';
    if (cstr_ends_with(name, ".__init__"))
        name[strlen(name) - strlen(".__init__")] = '\0';
    return name;
}

static const char *module_in_folders(struct arena *arena, const char *package,
                                     const struct map *folders, const char *path) {
    for (size_t at = 0; path[at]; at++)
        if ((!at || path[at - 1] == '/') && map_get(folders, (struct str){path, at}))
            return module_at(arena, package, path + at);
    return NULL;
}

/* mypy takes a stub before a source, and a package before a module. */
static bool takes_precedence(const struct source_file *file, const struct source_file *checked) {
    bool is_package = name_is_init_file(path_name(file->path));
    return is_package == name_is_init_file(path_name(checked->path))
               ? cstr_ends_with(file->path, ".pyi")
               : is_package;
}

/* A package that is one file may have gained a stub, or a folder. */
static void add_alternatives(struct index *index, const struct source_file *file,
                             struct map *folders, struct stale_package *stale) {
    struct arena *arena = &index->arena;
    int stem_len = (int)name_parent(str_from(file->path)).len;
    map_add(folders, arena, str_from(arena_format(arena, "%.*s/", stem_len, file->path)));
    const struct source_file *stub = files_at(index, arena_format(arena, "%si", file->path));
    if (stub && !(stub->flags & FILE_CHECKED))
        VEC_PUSH(arena, stale->unchecked, (struct unchecked_file){stub->path, file->module->name});
}

static void find_unchecked(struct index *index, const char *package, struct stale_package *stale) {
    struct arena *arena = &index->arena;
    struct source_files files = files_of_project(index);
    struct map folders = {0};
    struct map checked = {0};
    VEC_EACH (const struct source_file *, item, files) {
        const struct source_file *file = *item;
        if (!(file->flags & FILE_CHECKED) || !name_is_within(file->module->name, package))
            continue;
        map_put(&checked, arena, str_from(file->module->name), (void *)file);
        struct str folder = folder_of(file, package);
        if (folder.data)
            map_add(&folders, arena, folder);
        else
            add_alternatives(index, file, &folders, stale);
    }
    VEC_EACH (const struct source_file *, item, files) {
        const struct source_file *file = *item;
        if (file->flags & FILE_CHECKED)
            continue;
        const char *name = module_in_folders(arena, package, &folders, file->path);
        if (!checked.count && name_is_within(file->module->name, package))
            name = file->module->name;
        if (!name || name_has_private_part(name + strlen(package)) ||
            cstr_ends_with(name, ".__main__"))
            continue;
        const struct source_file *alternative = map_get(&checked, str_from(name));
        if (!alternative || takes_precedence(file, alternative))
            VEC_PUSH(arena, stale->unchecked, (struct unchecked_file){file->path, name});
    }
}

/* A package's modules, and those beside it in its top-level package that define what it exports,
 * or a base of that. */
static struct modules modules_behind(struct index *index, const char *package) {
    struct modules modules = index_modules(index, package);
    struct symbols definitions = {0};
    for (size_t i = 0; i < modules.count && strchr(package, '.'); i++) {
        struct symbols entries = members_own(index, modules.items[i]->symbol);
        VEC_EACH (const struct symbol *, entry, entries) {
            const struct symbol *definition = resolve_links(index, *entry);
            struct symbols ancestry =
                definition && definition->kind == KIND_CLASS
                    ? members_ancestry(index, definition)
                    : (struct symbols){.items = &definition, .count = definition != NULL};
            VEC_EACH (const struct symbol *, other, ancestry)
                if (!name_is_within((*other)->module->name, package))
                    VEC_PUSH(&index->arena, definitions, *other);
        }
    }
    struct map added = {0};
    VEC_EACH (const struct symbol *, definition, definitions) {
        struct module *home = (*definition)->module;
        if (name_shares_top(home->name, package) &&
            map_add(&added, &index->arena, id_key(&home->id)))
            VEC_PUSH(&index->arena, modules, home);
    }
    return modules;
}

/* From a module's name to its path. */
static struct map deleted_sources(struct index *index) {
    enum { MODULE, PATH };
    struct arena *arena = &index->arena;
    struct map deleted = {0};
    sqlite3_stmt *row = db_query(index->db, sql_deleted_sources, VALUES(index_version(index)));
    while (db_next(index->db, row))
        map_put(&deleted, arena, str_from(db_cstr(row, MODULE, arena)),
                (void *)db_cstr(row, PATH, arena));
    return deleted;
}

/* A module that is unchanged itself is out of date if it still links to one that was deleted. */
static void find_deleted(struct index *index, struct modules modules, struct stale_package *stale) {
    struct map deleted = deleted_sources(index);
    struct map named = {0};
    for (size_t i = 0; i < modules.count && deleted.count; i++) {
        struct cstr_vec targets =
            index_texts(index, sql_dangling_targets_of_module,
                        VALUES(value_cstr(modules.items[i]->name), index_version(index)));
        VEC_EACH (const char *, target, targets) {
            struct str name = str_from(*target);
            while (name.data && !map_get(&deleted, name))
                name = name_parent(name);
            const char *path = name.data ? map_get(&deleted, name) : NULL;
            if (path && !index_module(index, name) && map_add(&named, &index->arena, name))
                VEC_PUSH(&index->arena, stale->changed,
                         arena_format(&index->arena, "%s (deleted)", path));
        }
    }
}

static void find_changed_imports(struct index *index, const char *package,
                                 struct stale_package *stale) {
    struct cstr_vec changed = stale_files(index);
    if (!changed.count)
        return;
    struct filter scope = {0};
    VEC_PUSH(&index->arena, scope.packages, package);
    struct map imported = reach_of(index, &scope);
    VEC_EACH (const char *, path, changed)
        if (map_get(&imported, str_from(files_at(index, *path)->module->name)))
            VEC_PUSH(&index->arena, stale->changed_imports, *path);
}

struct stale_package stale_in_package(struct index *index, const char *package, bool looks_now) {
    struct stale_package stale = {0};
    struct modules modules = modules_behind(index, package);
    VEC_EACH (struct module *, item, modules) {
        const struct module *module = *item;
        stale.has_checked_module |= module->is_checked;
        const struct source_file *file = files_of_module(index, module);
        bool is_flagged = file && file->flags & FILE_CHANGED;
        bool is_plainly_changed =
            looks_now ? source_check(module->source, module->source_facts) == SOURCE_CHANGED
                      : db_number(index->db, sql_was_found_changed, VALUES(value_int(module->id)));
        stale.is_hidden_from_mypy |= is_flagged && !is_plainly_changed;
        if (is_flagged || is_plainly_changed)
            VEC_PUSH(&index->arena, stale.changed,
                     file ? file->path : path_shorten(index->source_base, module->source));
    }
    find_deleted(index, modules, &stale);
    find_unchecked(index, package, &stale);
    find_changed_imports(index, package, &stale);
    return stale;
}

static bool is_answerable(struct stale_package stale) {
    return stale.has_checked_module && !stale.changed.count;
}

bool stale_avoid(struct index *index, const char *package, bool looks_now) {
    if (index->folders.count < 2)
        return false;
    struct folder usual = index->folder;
    struct stale_package there = stale_in_package(index, package, looks_now);
    for (size_t i = index->folders.count; i-- > 0 && !is_answerable(there);) {
        index_use_folder(index, &index->folders.items[i]);
        struct stale_package here = stale_in_package(index, package, looks_now);
        if (is_answerable(here) && here.unchecked.count <= there.unchecked.count)
            return true;
    }
    index_use_folder(index, &usual);
    return false;
}
