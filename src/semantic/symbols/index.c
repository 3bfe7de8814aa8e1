#include "semantic/symbols/index.h"

#include "base/memory.h"
#include "base/path.h"
#include "python/names.h"
#include "semantic/symbols/memo.h"
#include "semantic/symbols/migration.h"
#include "sql.h"
#include "store/seal.h"

#include <stdlib.h>

const char *const origin_names[] = {"project", "third_party", "stdlib", NULL};

const char *const kind_names[] = {"cross_ref", "class",   "function", "variable",
                                  "alias",     "typevar", "method",   "property",
                                  "attribute", "module",  NULL};

static int compare_folders(const void *a, const void *b) {
    return cstr_compare_versions(((const struct folder *)a)->python_version,
                                 ((const struct folder *)b)->python_version);
}

/* A hook may check one edited file under another Python, and the folder of an abandoned one stays.
 * Either leaves a folder behind, so that only halves its worth. */
static int64_t worth_of(const struct folder *folder) {
    return (folder->project_modules - folder->behind) * (folder->behind ? 1 : 2);
}

static bool answers_better(const struct folder *a, const struct folder *b) {
    if (worth_of(a) != worth_of(b))
        return worth_of(a) > worth_of(b);
    if (a->project_modules != b->project_modules)
        return a->project_modules > b->project_modules;
    return a->written_at > b->written_at;
}

bool index_open(struct index *index, const char *path, struct error *error) {
    *index = (struct index){memory_zeroed(1, sizeof *index->db), .path = path};
    struct arena *arena = &index->arena;
    struct db *db = index->db;
    struct build_info info;
    if (!index_file_open(db, path, arena, &info, error))
        return false;

    index->format = (int)db_number(db, sql_read_format, NO_VALUES);
    bool is_old = migration_is_needed(db, index->format);
    /* Seals are checked as pages are read, but not by a migration. */
    if ((is_old || !seal_is_present(db->handle)) && !index_file_check(db))
        return index_check(index, error);
    index->cache = index_file_path(arena, path, &info, info.cache);
    index->source_base = index_file_path(arena, path, &info, info.source_base);
    index->only_version = info.only_version;
    index->is_named = info.is_named;
    index->info = info;
    if (is_old && !migration_run(db, path, index->format, error))
        return false;

    for (sqlite3_stmt *row = db_query(db, sql_folders, NO_VALUES); db_next(db, row);)
        VEC_PUSH(arena, index->folders,
                 (struct folder){db_cstr(row, 0, arena), db_int(row, 1), db_int(row, 2),
                                 db_int(row, 3), db_int(row, 4), db_int(row, 5)});
    VEC_SORT(index->folders, compare_folders);
    VEC_EACH (const struct folder, folder, index->folders)
        if (!index->folder.python_version || !answers_better(&index->folder, folder))
            index->folder = *folder;
    return index_check(index, error);
}

void index_close(struct index *index) {
    if (index->db)
        db_close(index->db);
    free(index->db);
    index_detach(index);
}

void index_attach(struct index *index, struct db *db, const char *python_version) {
    *index =
        (struct index){db, .source_base = "", .folder = {python_version}, .format = INDEX_FORMAT};
}

void index_detach(struct index *index) {
    arena_release(&index->arena);
    *index = (struct index){0};
}

void index_use_folder(struct index *index, const struct folder *folder) {
    index->folder = *folder;
    index->by_name = (struct named){0};
}

bool index_choose_version(struct index *index, const char *python_version, struct error *error) {
    const char *present = "";
    VEC_EACH (const struct folder, folder, index->folders) {
        if (cstr_equal(folder->python_version, python_version)) {
            index_use_folder(index, folder);
            return true;
        }
        present = arena_format(&index->arena, "%s%s%s", present, *present ? ", " : "",
                               folder->python_version);
    }
    return error_set(error, "the index has nothing for Python %s. It has %s", python_version,
                     present);
}

bool index_check_file(struct index *index, struct error *error) {
    if (seal_is_present(index->db->handle)) /* Any other file was checked when it was opened. */
        index_file_check(index->db);
    return index_check(index, error);
}

bool index_check(const struct index *index, struct error *error) {
    if (index->db->is_damaged)
        return index_file_damaged(index->path, error);
    return db_check(index->db, error) ||
           error_wrap(error, "cannot read %s (mcidx build --fresh makes it again)", index->path);
}

const char *index_read_text(struct index *index, sqlite3_stmt *row, int column) {
    const char *text = db_cstr(row, column, &index->arena);
    return text ? text : "";
}

static void read_module(struct index *index, struct module *module, sqlite3_stmt *row) {
    struct arena *arena = &index->arena;
    module->name = index_read_text(index, row, 0);
    module->is_stub = db_int(row, 1);
    module->path = index_read_text(index, row, 2);
    module->source = path_join(arena, index->source_base, index_read_text(index, row, 3));
    for (enum origin origin = 0; origin < ORIGIN_COUNT; origin++)
        if (str_equal(db_str(row, 4), str_from(origin_names[origin])))
            module->origin = origin;
    module->is_checked = db_int(row, 8);
    module->platform = db_cstr(row, 9, arena);
    module->python_version = index_read_text(index, row, 10);
    module->source_facts =
        (struct source_facts){db_int(row, 5), db_int(row, 6), db_cstr(row, 7, arena)};
    bool is_folder = cstr_equal(module->source_facts.digest, "");
    module->is_package = is_folder || name_is_init_file(path_name(module->source));
}

struct module *index_module_by_id(struct index *index, int64_t id) {
    struct module *module = map_get(&index->modules_by_id, id_key(&id));
    if (module)
        return module;
    module = ARENA_NEW(&index->arena, struct module);
    *module = (struct module){id, "", "", "", ""};
    sqlite3_stmt *row = db_query(index->db, sql_module_by_id, VALUES(value_int(id)));
    while (db_next(index->db, row))
        read_module(index, module, row);
    struct symbol *symbol = ARENA_NEW(&index->arena, struct symbol);
    *symbol = (struct symbol){.id = -id,
                              .module = module,
                              .kind = KIND_MODULE,
                              .fullname = module->name,
                              .name = name_last_part(module->name),
                              .qualname = "",
                              .memo = ARENA_NEW(&index->arena, struct memo)};
    module->symbol = symbol;
    map_put(&index->modules_by_id, &index->arena, id_key(&module->id), module);
    return module;
}

void memo_keep(struct index *index, struct map *map, struct str name, const void *found) {
    map_put(map, &index->arena, name, found ? (void *)found : memo_absent(index));
}

static bool is_seen(const struct index *index, const struct module *module) {
    return module->is_checked || !index->hides_unchecked;
}

/* A caller that asks for many mostly asks for what is no module, so all names are then read. */
static int64_t module_id_of(struct index *index, struct str name) {
    enum { MOST_SOUGHT_BY_NAME = 1000 };
    struct map *ids = &index->by_name.module_ids;
    if (index->by_name.modules.count < MOST_SOUGHT_BY_NAME)
        return db_number(index->db, sql_module_by_name,
                         VALUES(value_str(name), index_version(index)));
    sqlite3_stmt *row =
        ids->count ? NULL : db_query(index->db, sql_module_ids, VALUES(index_version(index)));
    while (db_next(index->db, row)) {
        int64_t *id = ARENA_NEW(&index->arena, int64_t);
        *id = db_int(row, 0);
        map_put(ids, &index->arena, db_str(row, 1), id);
    }
    const int64_t *id = map_get(ids, name);
    return id ? *id : 0;
}

struct module *index_module(struct index *index, struct str name) {
    struct module *module = map_get(&index->by_name.modules, name);
    if (!module) {
        int64_t id = module_id_of(index, name);
        module = id ? index_module_by_id(index, id) : NULL;
        memo_keep(index, &index->by_name.modules, name, module);
    }
    return module && module != memo_absent(index) && is_seen(index, module) ? module : NULL;
}

struct module *index_module_above(struct index *index, struct str name) {
    struct module *module = NULL;
    for (name = name_parent(name); name.data && !module; name = name_parent(name))
        module = index_module(index, name);
    return module;
}

bool index_has_submodules(struct index *index, struct str name) {
    const void *known = map_get(&index->by_name.packages, name);
    if (known)
        return known != memo_absent(index);
    bool has_any =
        db_number(index->db, sql_has_submodules,
                  VALUES(value_str(name), index_version(index), value_int(index->hides_unchecked)));
    memo_keep(index, &index->by_name.packages, name, has_any ? "" : NULL);
    return has_any;
}

struct modules index_modules(struct index *index, const char *package) {
    struct modules modules = {0};
    sqlite3_stmt *row =
        db_query(index->db, sql_modules_within, VALUES(value_cstr(package), index_version(index)));
    while (db_next(index->db, row)) {
        struct module *module = index_module_by_id(index, db_int(row, 0));
        if (is_seen(index, module))
            VEC_PUSH(&index->arena, modules, module);
    }
    return modules;
}

struct cstr_vec index_texts(struct index *index, const char *sql, struct values values) {
    struct cstr_vec texts = {0};
    for (sqlite3_stmt *row = db_query(index->db, sql, values); db_next(index->db, row);)
        VEC_PUSH(&index->arena, texts, index_read_text(index, row, 0));
    return texts;
}
