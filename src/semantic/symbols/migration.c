#include "semantic/symbols/migration.h"

#include "semantic/symbols/resolved_links.h"
#include "sql.h"
#include "store/format.h"

static void copy_tables(struct db *db, int format) {
    enum { CONSTRUCTION_IN_FORMAT_2 = 8 };
    struct cstr_vec copies = {0};
    for (sqlite3_stmt *row = db_query(db, sql_copies_of_tables, NO_VALUES); db_next(db, row);)
        VEC_PUSH(&db->arena, copies, db_cstr(row, 0, &db->arena));
    VEC_EACH (const char *, copy, copies)
        db_run(db, *copy, NO_VALUES);
    db_run(db, sql_migrate_keyed_occurrences,
           VALUES(value_int(format == 2 ? CONSTRUCTION_IN_FORMAT_2 : USE_CONSTRUCTION)));
}

bool migration_is_needed(struct db *db, int format) {
    return format < INDEX_FORMAT || db_number(db, sql_has_keyed_occurrences, NO_VALUES);
}

bool migration_run(struct db *db, const char *path, int format, struct error *error) {
    db_close(db);
    if (db_open(db, path, DB_IN_MEMORY, error)) {
        db_run(db, sql_create_tables, NO_VALUES);
        if (format == 1)
            db_run(db, sql_migrate_format_1, NO_VALUES);
        else
            copy_tables(db, format);
        if (format == 2)
            db_run(db, sql_migrate_format_2, NO_VALUES);
        const char *const steps[] = {
            sql_detach_old,          sql_create_views,          sql_create_early_indexes,
            sql_create_late_indexes, sql_create_source_indexes,
        };
        for (size_t i = 0; i < COUNT_OF(steps); i++)
            db_run(db, steps[i], NO_VALUES);
        if (format == 1)
            resolved_links_find_all(db);
    }
    return db_check(db, error) ||
           error_wrap(error, "cannot read %s, an index of format %d", path, format);
}
