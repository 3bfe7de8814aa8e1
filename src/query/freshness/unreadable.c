#include "query/freshness/unreadable.h"

#include "query/freshness/reach.h"
#include "semantic/symbols/files.h"
#include "sql.h"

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
    struct map imported = reliance == RELY_ON_IMPORTS ? (struct map){0} : reach_of(index, scope);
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
