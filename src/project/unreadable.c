#include "project/unreadable.h"

#include "lookup/files.h"
#include "sql.h"

/* The names of all that the modules in scope import, directly or not. */
static struct map imported_from(struct index *index, const struct filter *scope) {
    struct map names = {0};
    struct modules reached = {0};
    struct modules all = index_modules(index, NULL);
    VEC_EACH (struct module *, module, all)
        if (filter_accepts(scope, (*module)->name, *module))
            VEC_PUSH(&index->arena, reached, *module);
    for (size_t i = 0; i < reached.count; i++) {
        struct cstr_vec targets =
            index_texts(index, sql_targets_of_module, VALUES(value_int(reached.items[i]->id)));
        VEC_EACH (const char *, target, targets) {
            bool is_new = map_add(&names, &index->arena, str_from(*target));
            struct module *module = is_new ? index_module(index, str_from(*target)) : NULL;
            if (module)
                VEC_PUSH(&index->arena, reached, module);
        }
    }
    return names;
}

static bool has_source(struct index *index, const char *name) {
    const struct module *module = index_module(index, str_from(name));
    return module && files_of_module(index, module);
}

static enum origin origin_named(const char *name) {
    enum origin origin = ORIGIN_PROJECT;
    for (enum origin other = 0; other < ORIGIN_COUNT; other++)
        if (cstr_equal(name, origin_names[other]))
            origin = other;
    return origin;
}

struct cstr_vec unreadable_records(struct index *index, const struct filter *scope,
                                   enum reliance reliance) {
    enum { RECORD, MODULE, ORIGIN };
    struct arena *arena = &index->arena;
    struct cstr_vec records = {0};
    if (!index->folder.unreadable)
        return records;
    struct map imported =
        reliance == RELY_ON_IMPORTS ? (struct map){0} : imported_from(index, scope);
    sqlite3_stmt *row = db_query(index->db, sql_unreadable_records, VALUES(index_version(index)));
    while (db_next(index->db, row)) {
        const char *name = db_cstr(row, MODULE, arena);
        struct module lost = {.origin = origin_named(db_cstr(row, ORIGIN, arena))};
        if (!name || ((filter_accepts(scope, name, &lost) || map_get(&imported, str_from(name))) &&
                      (reliance == RELY_ON_DECLARATIONS || !has_source(index, name))))
            VEC_PUSH(arena, records, db_cstr(row, RECORD, arena));
    }
    return records;
}
