#include "semantic/symbols/use_tables.h"

#include "base/task.h"
#include "semantic/symbols/files.h"
#include "sql.h"
#include "store/row_cache.h"

enum { KEY_COUNT = REFERENCE_TARGET + 1, LONG_RUN = 1024 };

struct use_tables {
    struct row_cache references, occurrences;
    int64_t seeks_left; /* before the tables are read through */
    bool is_read_through;
    struct map lists[KEY_COUNT]; /* after that: from an id to its struct reference_rows */
};

static struct use_tables *tables_of(struct index *index) {
    enum { REFERENCES_IN_A_RUN = 2, OCCURRENCES_IN_A_RUN = 8 };
    /* The seeks have then cost an eighth of reading through, but such a search tends to go on. */
    enum { ROWS_PER_SEEK = 80, FEWEST_SEEKS = 100 };
    if (!index->use_tables) {
        int64_t rows = db_number(index->db, sql_count_references_and_terms, NO_VALUES);
        index->use_tables = ARENA_NEW(&index->arena, struct use_tables);
        *index->use_tables =
            (struct use_tables){{sql_references_between, REFERENCE_COLUMNS, REFERENCES_IN_A_RUN},
                                {sql_occurrences_between, OCCURRENCE_COLUMNS, OCCURRENCES_IN_A_RUN},
                                FEWEST_SEEKS + (rows > 0 ? rows / ROWS_PER_SEEK : 0)};
    }
    return index->use_tables;
}

/* What another thread reads meanwhile. Any run that it lacks is read when it is needed. */
struct occurrence_scan {
    struct row_cache cache;
    struct db db;
    struct arena arena;
    struct task task;
};

static void scan_occurrences(void *context) {
    struct occurrence_scan *scan = context;
    db_run(&scan->db, sql_begin_reading, NO_VALUES);
    int64_t done = 0, next;
    while ((next = db_number(&scan->db, sql_occurrence_after, VALUES(value_int(done)))) > done) {
        row_cache_get(&scan->cache, &scan->db, &scan->arena, next);
        done = next | (LONG_RUN - 1);
    }
}

static void list_references(struct index *index, struct use_tables *tables) {
    struct arena *arena = &index->arena;
    sqlite3_stmt *row = db_query(index->db, sql_references_between,
                                 VALUES(value_int(INT64_MIN), value_int(INT64_MAX)));
    while (db_next(index->db, row)) {
        int64_t *columns = ARENA_ARRAY(arena, int64_t, REFERENCE_COLUMNS);
        for (int column = 0; column < REFERENCE_COLUMNS; column++)
            columns[column] = db_int(row, column + 1);
        for (size_t key = 0; key < KEY_COUNT; key++) {
            struct reference_rows *list = map_get(&tables->lists[key], id_key(&columns[key]));
            if (!list)
                map_put(&tables->lists[key], arena, id_key(&columns[key]),
                        list = ARENA_NEW(arena, struct reference_rows));
            VEC_PUSH(arena, *list, columns);
        }
    }
}

static void read_through(struct index *index, struct use_tables *tables) {
    struct occurrence_scan scan = {{sql_occurrences_between, OCCURRENCE_COLUMNS, LONG_RUN}};
    if (db_open_twin(&scan.db, index->db))
        task_start(&scan.task, scan_occurrences, &scan);
    index_read_ahead(index);
    list_references(index, tables);
    tables->is_read_through = true;
    struct source_files files = files_of_project(index);
    VEC_EACH (const struct source_file *, file, files) /* for the users */
        index_entries(index, (*file)->module);
    task_finish(&scan.task);
    if (!error_is_set(&scan.db.error)) /* Or else the index's own db will meet it, and say so. */
        tables->occurrences = scan.cache;
    arena_absorb(&index->arena, &scan.arena);
    db_close(&scan.db);
}

void use_tables_expect(struct index *index, size_t searches) {
    enum { SEEKS_PER_SEARCH = 10 };
    struct use_tables *tables = tables_of(index);
    if (!tables->is_read_through && tables->seeks_left < (int64_t)searches * SEEKS_PER_SEARCH)
        read_through(index, tables);
}

struct reference_rows use_tables_with(struct index *index, struct arena *arena,
                                      enum reference_column column, int64_t id) {
    static const char *const searches[KEY_COUNT] = {[REFERENCE_MODULE] = sql_references_in_module,
                                                    [REFERENCE_NAME] = sql_references_named,
                                                    [REFERENCE_TARGET] = sql_references_to_target};
    struct use_tables *tables = tables_of(index);
    use_tables_expect(index, 0);
    if (id && !tables->is_read_through) {
        struct reference_rows rows =
            use_tables_select(index, arena, searches[column], VALUES(value_int(id)));
        tables->seeks_left -= 1 + (int64_t)rows.count;
        return rows;
    }
    const struct reference_rows *list = id ? map_get(&tables->lists[column], id_key(&id)) : NULL;
    return list ? *list : (struct reference_rows){0};
}

struct reference_rows use_tables_select(struct index *index, struct arena *arena, const char *sql,
                                        struct values values) {
    struct row_cache *cache = &tables_of(index)->references;
    struct reference_rows rows = {0};
    for (sqlite3_stmt *row = db_query(index->db, sql, values); db_next(index->db, row);)
        VEC_PUSH(arena, rows, row_cache_get(cache, index->db, &index->arena, db_int(row, 0)));
    return rows;
}

const int64_t *use_tables_occurrences(struct index *index, int64_t id, size_t *count) {
    struct row_cache *cache = &tables_of(index)->occurrences;
    *count = cache->run_length - ((size_t)id & (cache->run_length - 1));
    return row_cache_get(cache, index->db, &index->arena, id);
}
