#include "unit.h"

#include "semantic/symbols/index.h"
#include "sql.h"
#include "store/inserter.h"
#include "store/row_cache.h"
#include "store/seal.h"

#include <stdlib.h>
#include <unistd.h>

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

TEST(a_row_cache_gives_zeros_for_gaps) {
    struct db db;
    open_empty_index(&db);
    db_run(&db, "INSERT INTO occurrence VALUES (3, 30, 31), (4, 40, NULL), (100, 1000, 1001)",
           NO_VALUES);
    struct row_cache cache = {sql_occurrences_between, 2, 4};
    const int64_t expected[][3] = {{100, 1000, 1001}, {3, 30, 31},       {4, 40, 0}, {5, 0, 0},
                                   {-1, 0, 0},        {INT64_MAX, 0, 0}, {3, 30, 31}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_memory_equal(row_cache_get(&cache, &db, &db.arena, expected[i][0]), &expected[i][1],
                            2 * sizeof(int64_t));
    assert_string_equal(db.error.message, "");
    db_close(&db);
}

static int64_t sum_as_read(const char *path) {
    struct db reader;
    assert_true(db_open(&reader, path, DB_DRAFT_READER, &(struct error){0}));
    int64_t sum = db_number(&reader, "SELECT sum(n) FROM t", NO_VALUES);
    assert_string_equal(reader.error.message, "");
    db_close(&reader);
    return sum;
}

TEST(readers_see_no_change_that_is_held_back) {
    static const char grow[] = "INSERT INTO t WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i "
                               "+ 1 FROM r LIMIT 5000) SELECT 1, zeroblob(200) FROM r";
    char path[] = "/tmp/mcidx-held-XXXXXX";
    close(mkstemp(path));
    seal_register();
    struct db db;
    assert_true(db_open(&db, path, DB_DRAFT, &(struct error){0}));
    db_run(&db, sql_begin_writing, NO_VALUES);
    db_run(&db, "PRAGMA cache_size = 5; CREATE TABLE t (n, filler)", NO_VALUES);
    db_run(&db, grow, NO_VALUES);
    db_hold_changes(&db);
    db_run(&db, grow, NO_VALUES);
    db_run(&db, "UPDATE t SET n = 3", NO_VALUES);
    assert_int_equal(db_number(&db, "SELECT sum(n) FROM t", NO_VALUES), 30000);
    assert_int_equal(sum_as_read(path), 5000);
    db_let_changes_out(&db);
    db_run(&db, sql_commit, NO_VALUES);
    assert_int_equal(sum_as_read(path), 30000);
    db_close(&db);
    unlink(path);
}

RUN_TESTS(cmocka_unit_test(a_row_cache_gives_zeros_for_gaps),
          cmocka_unit_test(readers_see_no_change_that_is_held_back),
          cmocka_unit_test(every_statement_fits_the_schema),
          cmocka_unit_test(the_schema_and_the_code_agree),
          cmocka_unit_test(an_inserter_loses_no_row_and_stops_at_the_first_error))
