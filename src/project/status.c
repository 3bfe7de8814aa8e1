#include "project/status.h"

#include "project/absent.h"
#include "project/position.h"
#include "sql.h"

static struct finding finding_of(sqlite3_stmt *row, struct arena *arena) {
    return (struct finding){db_cstr(row, 0, arena), db_cstr(row, 1, arena)};
}

/* Splits a query's rows by their third column. */
static void split_findings(struct index *index, const char *sql, struct value version,
                           struct findings *if_true, struct findings *if_false) {
    for (sqlite3_stmt *row = db_query(index->db, sql, VALUES(version)); db_next(index->db, row);) {
        struct findings *list = db_int(row, 2) ? if_true : if_false;
        VEC_PUSH(&index->arena, *list, finding_of(row, &index->arena));
    }
}

struct index_counts status_counts(struct index *index) {
    enum { MODULES, SYMBOLS, CROSS_REFS, SKIPPED };
    struct index_counts counts = {0};
    sqlite3_stmt *row = db_query(index->db, sql_count_rows, NO_VALUES);
    while (db_next(index->db, row))
        counts = (struct index_counts){db_int(row, MODULES), db_int(row, SYMBOLS),
                                       db_int(row, CROSS_REFS), db_int(row, SKIPPED)};
    return counts;
}

struct findings status_unreadable(struct index *index) {
    struct findings unreadable = {0};
    split_findings(index, sql_skipped_records, value_cstr(NULL), &unreadable,
                   &(struct findings){0});
    return unreadable;
}

static void check_sources(struct index *index, struct status *status) {
    struct arena *arena = &index->arena;
    struct modules modules = index_modules(index, NULL);
    VEC_EACH (struct module *, item, modules) {
        struct module *module = *item;
        enum source_state state = module_position(index, module, 0).state;
        status->by_origin[module->origin]++;
        if (state == SOURCE_CHANGED)
            VEC_PUSH(arena, status->changed, (struct finding){module->name, module->path});
        else if (state == SOURCE_MISSING)
            VEC_PUSH(arena, status->missing, (struct finding){module->name, module->path});
    }
    status->may_lack_faulty = index_may_lack_faulty_modules(index);
    struct cstr_vec absent = index_absent_files(index);
    VEC_EACH (const char *, file, absent)
        VEC_PUSH(arena, status->absent, (struct finding){*file});
}

struct status status_gather(struct index *index) {
    struct status status = {0};
    struct arena *arena = &index->arena;
    struct db *db = index->db;
    struct values version = VALUES(index_version(index));
    for (sqlite3_stmt *row = db_query(db, sql_status_counts, version); db_next(db, row);)
        status = (struct status){db_int(row, 0), db_int(row, 1), db_int(row, 2), db_int(row, 3)};
    for (sqlite3_stmt *row = db_query(db, sql_status_releases, version); db_next(db, row);)
        VEC_PUSH(arena, status.releases,
                 (struct release_count){db_cstr(row, 0, arena), db_int(row, 1)});
    for (sqlite3_stmt *row = db_query(db, sql_status_dangling, version); db_next(db, row);)
        VEC_PUSH(arena, status.dangling, finding_of(row, arena));
    split_findings(index, sql_status_uncached, index_version(index), &status.uncached,
                   &status.unfound);
    split_findings(index, sql_skipped_records, index_version(index), &status.unreadable,
                   &status.outdated);
    check_sources(index, &status);
    return status;
}
