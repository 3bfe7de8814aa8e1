#include "unit.h"

#include "semantic/symbols/index.h"
#include "sql.h"
#include "store/inserter.h"

static void open_empty_index(struct db *db) {
    *db = (struct db){0};
    assert_int_equal(sqlite3_open(":memory:", &db->handle), SQLITE_OK);
    db_run(db, sql_create_tables, NO_VALUES);
    db_run(db, sql_create_early_indexes, NO_VALUES);
    db_run(db, sql_create_views, NO_VALUES);
    db_run(db, sql_create_late_indexes, NO_VALUES);
    assert_string_equal(db->error.message, "");
}

static void never_called(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)context, (void)count, (void)values;
}

TEST(every_statement_fits_the_schema) {
    struct db db;
    open_empty_index(&db);
    db_run(&db, sql_note_deletions, NO_VALUES);
    struct db store = {0}; /* mypy's table `files` has the name of a view of ours */
    assert_int_equal(sqlite3_open(":memory:", &store.handle), SQLITE_OK);
    db_run(&store, "CREATE TABLE files (path, data); CREATE TABLE files2 (path, data)", NO_VALUES);
    db_run(&db,
           "ATTACH ':memory:' AS old; CREATE TABLE old.import AS SELECT * FROM import;"
           "CREATE TABLE old.usage AS SELECT * FROM usage",
           NO_VALUES);
    sqlite3_create_function(db.handle, "matches", 1, SQLITE_UTF8, NULL, never_called, NULL, NULL);
    for (const char *const *block = sql_all; *block; block++) {
        sqlite3 *handle = strstr(*block, "length(data)") ? store.handle : db.handle;
        bool needs_other_schema = strstr(*block, "CREATE ") || *block == sql_migrate_format_1 ||
                                  *block == sql_migrate_format_2 ||
                                  *block == sql_migrate_keyed_occurrences;
        for (const char *sql = needs_other_schema ? "" : *block; *sql;) {
            sqlite3_stmt *statement;
            if (sqlite3_prepare_v2(handle, sql, -1, &statement, &sql) != SQLITE_OK)
                fail_msg("%s in:\n%s", sqlite3_errmsg(handle), *block);
            sqlite3_finalize(statement);
        }
    }
    db_close(&store);
    db_close(&db);
}

TEST(the_schema_and_the_code_agree) {
    struct db db;
    open_empty_index(&db);
    for (enum kind kind = KIND_CLASS; kind <= KIND_MODULE; kind++)
        assert_int_equal(db_number(&db, "SELECT id FROM kind WHERE name = ?",
                                   VALUES(value_cstr(kind_names[kind]))),
                         kind);
    assert_int_equal(
        db_number(&db, "SELECT count(*) FROM pragma_table_xinfo('binding')", NO_VALUES),
        SYMBOL_COLUMNS);
    db_close(&db);
}

TEST(an_inserter_loses_no_row_and_stops_at_the_first_error) {
    struct db db;
    open_empty_index(&db);
    struct inserter terms = {&db, sql_insert_term};
    char text[] = "a";
    for (int i = 0; i < 150; i++) {
        text[0] = (char)('a' + i % 3);
        inserter_add(&terms, VALUES(value_cstr(text)));
    }
    inserter_flush(&terms);
    assert_int_equal(
        db_number(&db, "SELECT sum(text = char(97 + (id - 1) % 3)) FROM term", NO_VALUES), 150);

    inserter_add(&terms, VALUES(value_cstr(NULL)));
    inserter_add(&terms, VALUES(value_cstr("after the error")));
    inserter_flush(&terms);
    assert_non_null(strstr(db.error.message, "NOT NULL"));
    assert_int_equal(sqlite3_last_insert_rowid(db.handle), 150);
    inserter_release(&terms);
    db_close(&db);
}

RUN_TESTS(cmocka_unit_test(every_statement_fits_the_schema),
          cmocka_unit_test(the_schema_and_the_code_agree),
          cmocka_unit_test(an_inserter_loses_no_row_and_stops_at_the_first_error))
