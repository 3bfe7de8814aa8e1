#include "lookup/index.h"

#include "base/memory.h"
#include "base/path.h"
#include "model/names.h"
#include "sql.h"

#include <stdlib.h>

const char *const origin_names[] = {"project", "third_party", "stdlib", NULL};

const char *const kind_names[] = {"cross_ref", "class",   "function", "variable",
                                  "alias",     "typevar", "method",   "property",
                                  "attribute", "module",  NULL};

static int compare_folders(const void *a, const void *b) {
    return cstr_compare_versions(((const struct folder *)a)->python_version,
                                 ((const struct folder *)b)->python_version);
}

bool index_open(struct index *index, const char *path, struct error *error) {
    *index = (struct index){memory_zeroed(1, sizeof *index->db), .path = path};
    struct arena *arena = &index->arena;
    struct db *db = index->db;
    struct build_info info;
    if (!index_file_open(db, path, arena, &info, error))
        return false;
    index->cache = index_file_path(arena, path, &info, info.cache);
    index->source_base = index_file_path(arena, path, &info, info.source_base);
    index->only_version = info.only_version;

    for (sqlite3_stmt *row = db_query(db, sql_folders, NO_VALUES); db_next(db, row);)
        VEC_PUSH(arena, index->folders,
                 (struct folder){db_cstr(row, 0, arena), db_int(row, 1), db_int(row, 2)});
    VEC_SORT(index->folders, compare_folders);
    VEC_EACH (const struct folder, folder, index->folders)
        if (!index->folder.python_version || folder->written_at >= index->folder.written_at)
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
    *index = (struct index){db, .source_base = "", .folder = {python_version}};
}

void index_detach(struct index *index) {
    arena_release(&index->arena);
    *index = (struct index){0};
}

void index_use_folder(struct index *index, const struct folder *folder) {
    index->folder = *folder;
    index->modules_by_name = (struct map){0};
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

bool index_check(const struct index *index, struct error *error) {
    return db_check(index->db, error) ||
           error_wrap(error, "cannot read %s (mcidx build --fresh makes it again)", index->path);
}

static const char *text_or_empty(struct index *index, sqlite3_stmt *row, int column) {
    const char *text = db_cstr(row, column, &index->arena);
    return text ? text : "";
}

static void read_module(struct index *index, struct module *module, sqlite3_stmt *row) {
    struct arena *arena = &index->arena;
    module->name = text_or_empty(index, row, 0);
    module->is_stub = db_int(row, 1);
    module->path = text_or_empty(index, row, 2);
    module->source = path_join(arena, index->source_base, text_or_empty(index, row, 3));
    for (enum origin origin = 0; origin < ORIGIN_COUNT; origin++)
        if (str_equal(db_str(row, 4), str_from(origin_names[origin])))
            module->origin = origin;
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
    *module = (struct module){id, "", "", ""};
    sqlite3_stmt *row = db_query(index->db, sql_module_by_id, VALUES(value_int(id)));
    while (db_next(index->db, row))
        read_module(index, module, row);
    struct symbol *symbol = ARENA_NEW(&index->arena, struct symbol);
    *symbol = (struct symbol){.id = -id,
                              .module = module,
                              .kind = KIND_MODULE,
                              .fullname = module->name,
                              .name = name_last_part(module->name),
                              .qualname = ""};
    module->symbol = symbol;
    map_put(&index->modules_by_id, &index->arena, id_key(&module->id), module);
    return module;
}

struct module *index_module(struct index *index, struct str name) {
    struct module *module = map_get(&index->modules_by_name, name);
    if (module)
        return module;
    int64_t id =
        db_number(index->db, sql_module_by_name, VALUES(value_str(name), index_version(index)));
    if (!id)
        return NULL;
    module = index_module_by_id(index, id);
    map_put(&index->modules_by_name, &index->arena, str_from(module->name), module);
    return module;
}

struct module *index_module_above(struct index *index, struct str name) {
    struct module *module = NULL;
    for (name = name_parent(name); name.data && !module; name = name_parent(name))
        module = index_module(index, name);
    return module;
}

bool index_has_submodules(struct index *index, struct str name) {
    return db_number(index->db, sql_has_submodules, VALUES(value_str(name), index_version(index)));
}

struct modules index_modules(struct index *index, const char *package) {
    struct modules modules = {0};
    sqlite3_stmt *row =
        db_query(index->db, sql_modules_within, VALUES(value_cstr(package), index_version(index)));
    while (db_next(index->db, row))
        VEC_PUSH(&index->arena, modules, index_module_by_id(index, db_int(row, 0)));
    return modules;
}

/* SQL counts characters from 1. */
static const char *from_character(const char *text, int64_t position) {
    for (; *text && position > 1; position--)
        do
            text++;
        while (((unsigned char)*text & 0xc0) == 0x80);
    return text;
}

const struct symbol *index_read_symbol(struct index *index, sqlite3_stmt *row) {
    enum { ID, MODULE, KIND, FLAGS, DECLARATION, TARGET, RECEIVER, QUALNAME_AT, NAME_AT, FULLNAME };
    const char *fullname = text_or_empty(index, row, FULLNAME);
    struct symbol *symbol = ARENA_NEW(&index->arena, struct symbol);
    *symbol = (struct symbol){
        .id = db_int(row, ID),
        .module = index_module_by_id(index, db_int(row, MODULE)),
        .kind = (enum kind)((uint64_t)db_int(row, KIND) %
                            KIND_MODULE), /* valid even in a damaged file */
        .flags = (unsigned)db_int(row, FLAGS),
        .declaration_id = db_int(row, DECLARATION),
        .target_id = db_int(row, TARGET),
        .fullname = fullname,
        .name = from_character(fullname, db_int(row, NAME_AT)),
        .qualname = from_character(fullname, db_int(row, QUALNAME_AT)),
    };
    return symbol;
}

struct symbols index_symbols(struct index *index, const char *sql, struct values values) {
    struct symbols symbols = {0};
    for (sqlite3_stmt *row = db_query(index->db, sql, values); db_next(index->db, row);)
        VEC_PUSH(&index->arena, symbols, index_read_symbol(index, row));
    return symbols;
}

struct cstr_vec index_texts(struct index *index, const char *sql, struct values values) {
    struct cstr_vec texts = {0};
    for (sqlite3_stmt *row = db_query(index->db, sql, values); db_next(index->db, row);)
        VEC_PUSH(&index->arena, texts, text_or_empty(index, row, 0));
    return texts;
}

const struct symbol *index_symbol(struct index *index, const struct module *module,
                                  struct str qualname) {
    sqlite3_stmt *row = db_query(index->db, sql_binding_by_qualname,
                                 VALUES(value_int(module->id), value_str(qualname)));
    const struct symbol *symbol = db_next(index->db, row) ? index_read_symbol(index, row) : NULL;
    db_finish(row);
    return symbol;
}

const struct symbol *symbol_entry(struct index *index, const struct symbol *owner,
                                  struct str name) {
    if (owner->kind != KIND_MODULE)
        name = str_from(
            arena_format(&index->arena, "%s.%.*s", owner->qualname, (int)name.len, name.data));
    return index_symbol(index, owner->module, name);
}

struct symbols symbol_table(struct index *index, const struct symbol *owner) {
    return index_symbols(index, owner->kind == KIND_MODULE ? sql_module_table : sql_class_table,
                         VALUES(value_int(owner->module->id), value_cstr(owner->qualname)));
}

const struct symbol *symbol_owner(struct index *index, const struct symbol *symbol) {
    if (!symbol_is_member(symbol))
        return symbol->kind == KIND_MODULE ? NULL : symbol->module->symbol;
    struct str owner = {symbol->qualname, (size_t)(symbol->name - symbol->qualname) - 1};
    return index_symbol(index, symbol->module, owner);
}

const char *symbol_target(struct index *index, const struct symbol *symbol) {
    if (!symbol->target_id)
        return NULL;
    struct cstr_vec texts = index_texts(index, sql_term_text, VALUES(value_int(symbol->target_id)));
    return texts.count ? texts.items[0] : "";
}

struct cstr_vec symbol_ancestors(struct index *index, const struct symbol *class) {
    return index_texts(index, sql_ancestors, VALUES(value_int(class->id)));
}

bool symbol_inherits(struct index *index, const struct symbol *class, const char *fullname) {
    return db_number(index->db, sql_has_ancestor,
                     VALUES(value_int(class->id), value_cstr(fullname)));
}

bool symbol_is_nested_class(const struct symbol *symbol, const struct symbol *class) {
    return symbol->kind == KIND_CLASS && symbol->module == class->module &&
           str_equal(name_parent(str_from(symbol->qualname)), str_from(class->qualname));
}

struct str symbol_key(const struct symbol *symbol) {
    return id_key(&symbol->id);
}

int symbol_compare(const void *a, const void *b) {
    const struct symbol *first = *(const struct symbol *const *)a;
    const struct symbol *second = *(const struct symbol *const *)b;
    int order = (int)first->module->origin - (int)second->module->origin;
    if (!order && first->module != second->module)
        order = strcmp(first->module->name, second->module->name);
    return order ? order : strcmp(first->qualname, second->qualname);
}
