#include "store/db.h"

#include "base/buf.h"
#include "base/file.h"
#include "sql.h"
#include "store/journal.h"
#include "store/seal.h"

#include <unistd.h>

struct db_statement {
    const char *sql;
    sqlite3_stmt *statement;
};

void db_configure(void) {
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); /* It takes a global lock for each allocation. */
    sqlite3_config(SQLITE_CONFIG_PMASZ, 16);    /* Lets db_create_indexes() choose short runs. */
    seal_register();
}

static void add_uri(struct buf *uri, const char *path, enum db_mode mode) {
    buf_add_cstr(uri, path[0] == '/' ? "file://" : "file:./");
    for (; *path; path++) {
        if (strchr("%?#", *path))
            buf_format(uri, "%%%02x", (unsigned)*path);
        else
            buf_add_char(uri, *path);
    }
    static const char *const parameters[] = {
        [DB_PUBLISHED] = "?mode=ro&immutable=1&vfs=" SEAL_VFS,
        [DB_DRAFT] = "?vfs=" SEAL_VFS,
        [DB_DRAFT_READER] = "?mode=ro&immutable=1&vfs=" SEAL_VFS,
        [DB_PRIVATE] = "?vfs=unix-none",
        [DB_IN_MEMORY] = "?mode=ro&immutable=1",
    };
    buf_add_cstr(uri, parameters[mode]);
}

static bool connect_to(struct db *db, const char *path, enum db_mode mode, struct error *error) {
    int access = mode == DB_PUBLISHED || mode == DB_DRAFT_READER
                     ? SQLITE_OPEN_READONLY
                     : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    struct buf uri = {0};
    add_uri(&uri, path, mode);
    db_accept(db, sqlite3_open_v2(mode == DB_IN_MEMORY ? ":memory:" : buf_cstr(&uri), &db->handle,
                                  access | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL));
    if (mode == DB_DRAFT && !error_is_set(&db->error))
        db_accept(db, seal_reserve(db->handle));
    if (mode == DB_IN_MEMORY)
        db_run(db, sql_attach_old, VALUES(value_str(buf_str(&uri))));
    buf_release(&uri);
    return db_check(db, error);
}

bool db_open(struct db *db, const char *path, enum db_mode mode, struct error *error) {
    for (;; db_close(db)) {
        *db = (struct db){.hold = mode == DB_PUBLISHED ? journal_hold(path, error) : 0};
        db->is_system_failure = db->hold < 0;
        if (db->hold < 0 || !connect_to(db, path, mode, error))
            return false;
        if (!db->hold || file_is_at(db->hold, path)) /* A build may have renamed another there. */
            return true;
    }
}

bool db_open_twin(struct db *twin, const struct db *db) {
    *twin = (struct db){0};
    const char *path = db->hold > 0 ? sqlite3_db_filename(db->handle, "main") : NULL;
    return path && db_open(twin, path, DB_PUBLISHED, &(struct error){0}) &&
           file_is_at(db->hold, path);
}

bool db_open_draft(struct db *db, struct draft draft, enum db_mode mode, struct error *error) {
    bool ok = db_open(db, draft.path, mode, error);
    if (ok && draft.overlay)
        seal_use_overlay(db->handle, draft.overlay);
    else if (ok)
        seal_trust(db->handle);
    return ok;
}

void db_hold_changes(struct db *db) {
    db_run(db, sql_commit_so_far, NO_VALUES);
    int64_t page_size = db_number(db, sql_page_size, NO_VALUES);
    if (!error_is_set(&db->error))
        db_accept(db, seal_hold(db->handle, (size_t)page_size));
}

void db_let_changes_out(struct db *db) {
    if (!error_is_set(&db->error))
        db_accept(db, seal_let_out(db->handle));
}

void db_keep_temporaries_in(const char *folder) {
    sqlite3_temp_directory = (char *)folder;
}

void db_create_indexes(struct db *db, const char *sql) {
    db_run(db, sql_narrow_cache, NO_VALUES);
    db_accept(db, sqlite3_db_cacheflush(db->handle));
    db_run(db, sql, NO_VALUES);
    db_accept(db, sqlite3_db_cacheflush(db->handle)); /* So the disk need not wait for the end. */
    db_run(db, sql_widen_cache, NO_VALUES);
}

void db_close(struct db *db) {
    VEC_EACH (struct db_statement, kept, db->statements)
        sqlite3_finalize(kept->statement);
    sqlite3_close(db->handle);
    if (db->hold > 0)
        close(db->hold);
    arena_release(&db->arena);
    *db = (struct db){0};
}

bool db_check(const struct db *db, struct error *error) {
    return !error_is_set(&db->error) || error_set(error, "%s", db->error.message);
}

bool db_accept(struct db *db, int status) {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return !error_is_set(&db->error);
    if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) {
        db->is_damaged = true;
        if (db->on_damage)
            db->on_damage(db->damage_context, db);
        return error_set(&db->error, "%s", sqlite3_errstr(status));
    }
    bool has_errno = status == SQLITE_IOERR || status == SQLITE_CANTOPEN;
    db->is_system_failure |= has_errno || status == SQLITE_FULL || status == SQLITE_NOMEM;
    return error_set_errno(&db->error, has_errno ? sqlite3_system_errno(db->handle) : 0, "%s",
                           sqlite3_errmsg(db->handle));
}

static int bind_value(sqlite3_stmt *statement, int at, const struct value *value) {
    if (value->kind == VALUE_NUMBER)
        return sqlite3_bind_int64(statement, at, value->number);
    if (value->kind == VALUE_TEXT)
        return sqlite3_bind_text(statement, at, value->text, (int)value->number, SQLITE_STATIC);
    if (value->kind == VALUE_BLOB)
        return sqlite3_bind_blob(statement, at, value->text, (int)value->number, SQLITE_STATIC);
    return sqlite3_bind_null(statement, at);
}

void db_bind(struct db *db, sqlite3_stmt *statement, struct values values) {
    int wanted = sqlite3_bind_parameter_count(statement);
    for (int at = 1; at <= wanted && (size_t)at <= values.count; at++) {
        int status = bind_value(statement, at, &values.items[at - 1]);
        if (status != SQLITE_OK)
            db_accept(db, status);
    }
}

void db_run(struct db *db, const char *sql, struct values values) {
    while (*sql && !error_is_set(&db->error)) {
        sqlite3_stmt *statement = NULL;
        db_accept(db, sqlite3_prepare_v2(db->handle, sql, -1, &statement, &sql));
        db_bind(db, statement, values);
        while (db_next(db, statement))
            continue;
        sqlite3_finalize(statement);
    }
}

static sqlite3_stmt *idle_statement(struct db *db, const char *sql) {
    VEC_EACH (struct db_statement, kept, db->statements)
        if (kept->sql == sql && !sqlite3_stmt_busy(kept->statement))
            return kept->statement;
    sqlite3_stmt *statement = NULL;
    if (db_accept(db, sqlite3_prepare_v2(db->handle, sql, -1, &statement, NULL)))
        VEC_PUSH(&db->arena, db->statements, (struct db_statement){sql, statement});
    return statement;
}

sqlite3_stmt *db_query(struct db *db, const char *sql, struct values values) {
    if (error_is_set(&db->error))
        return NULL;
    sqlite3_stmt *query = idle_statement(db, sql);
    db_bind(db, query, values);
    return query;
}

bool db_next(struct db *db, sqlite3_stmt *query) {
    if (query && !error_is_set(&db->error)) {
        int status = sqlite3_step(query);
        if (status == SQLITE_ROW)
            return true;
        db_accept(db, status);
    }
    db_finish(query);
    return false;
}

void db_finish(sqlite3_stmt *query) {
    sqlite3_reset(query);
}

int64_t db_number(struct db *db, const char *sql, struct values values) {
    sqlite3_stmt *query = db_query(db, sql, values);
    int64_t number = db_next(db, query) ? db_int(query, 0) : 0;
    db_finish(query);
    return number;
}

struct str db_str(sqlite3_stmt *row, int column) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    return (struct str){text, (size_t)sqlite3_column_bytes(row, column)};
}

struct str db_blob(sqlite3_stmt *row, int column) {
    const char *bytes = sqlite3_column_blob(row, column);
    return (struct str){bytes, (size_t)sqlite3_column_bytes(row, column)};
}

const char *db_cstr(sqlite3_stmt *row, int column, struct arena *arena) {
    return arena_cstr(arena, db_str(row, column));
}

struct cstr_vec db_words(sqlite3_stmt *row, int column, struct arena *arena) {
    struct cstr_vec words = {0};
    char *text = arena_cstr(arena, db_str(row, column));
    char *rest = NULL;
    for (char *word = text ? strtok_r(text, " ", &rest) : NULL; word;
         word = strtok_r(NULL, " ", &rest))
        VEC_PUSH(arena, words, word);
    return words;
}
