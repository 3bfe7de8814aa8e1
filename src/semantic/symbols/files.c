#include "semantic/symbols/files.h"

#include "base/path.h"
#include "sql.h"

const char *files_root(struct index *index) {
    if (!index->root) {
        struct cstr_vec roots = index_texts(index, sql_project_root, NO_VALUES);
        index->root = !roots.count ? ""
                      : cstr_equal(roots.items[0], ".")
                          ? index->source_base
                          : path_join(&index->arena, index->source_base, roots.items[0]);
    }
    return *index->root ? index->root : NULL;
}

static struct source_files read_files(struct index *index, const char *sql, struct values values) {
    enum { MODULE, FLAGS, DIGEST, PATH };
    struct source_files files = {0};
    for (sqlite3_stmt *row = db_query(index->db, sql, values); db_next(index->db, row);) {
        struct module *module = index_module_by_id(index, db_int(row, MODULE));
        if (!module->file) {
            struct source_file *file = ARENA_NEW(&index->arena, struct source_file);
            *file =
                (struct source_file){module, index_read_text(index, row, PATH),
                                     (unsigned)db_int(row, FLAGS), (uint64_t)db_int(row, DIGEST)};
            file->location = files_root(index)
                                 ? path_join(&index->arena, files_root(index), file->path)
                                 : file->path;
            module->file = file;
        }
        VEC_PUSH(&index->arena, files, module->file);
    }
    return files;
}

static const struct source_file *only(struct source_files files) {
    return files.count ? files.items[0] : NULL;
}

struct source_files files_of_project(struct index *index) {
    return read_files(index, sql_project_files, VALUES(index_version(index)));
}

const struct source_file *files_at(struct index *index, const char *path) {
    return only(
        read_files(index, sql_file_at_path, VALUES(value_cstr(path), index_version(index))));
}

const struct source_file *files_of_module(struct index *index, const struct module *module) {
    return module->file
               ? module->file
               : only(read_files(index, sql_source_of_module, VALUES(value_int(module->id))));
}

bool files_has_package(struct index *index, const char *package) {
    struct modules modules = index_modules(index, package);
    VEC_EACH (struct module *, module, modules) {
        const struct source_file *file = files_of_module(index, *module);
        if (file && file->flags & FILE_IN_PROJECT)
            return true;
    }
    return false;
}

struct unread_parts files_unread(struct index *index) {
    enum { PATH, LINE, END_LINE, REASON };
    struct unread_parts parts = {0};
    sqlite3_stmt *row = db_query(index->db, sql_unread_parts, VALUES(index_version(index)));
    while (db_next(index->db, row))
        VEC_PUSH(&index->arena, parts,
                 (struct unread){index_read_text(index, row, PATH),
                                 index_read_text(index, row, REASON), (int)db_int(row, LINE),
                                 (int)db_int(row, END_LINE)});
    return parts;
}

struct cstr_vec files_sought(struct index *index, const struct module *module) {
    return index_texts(index, sql_sought_by_module, VALUES(value_int(module->id)));
}
