#include "semantic/symbols/migration.h"

#include "semantic/symbols/detours.h"
#include "sql.h"

bool migration_run(struct db *db, const char *path, struct error *error) {
    db_close(db);
    if (db_open(db, path, DB_IN_MEMORY, error)) {
        const char *const steps[] = {
            sql_create_tables,         sql_migrate_format_1,     sql_detach_old,
            sql_create_views,          sql_create_early_indexes, sql_create_late_indexes,
            sql_create_source_indexes,
        };
        for (size_t i = 0; i < COUNT_OF(steps); i++)
            db_run(db, steps[i], NO_VALUES);
        detours_find_all(db);
    }
    return db_check(db, error) || error_wrap(error, "cannot read %s, an index of format 1", path);
}
