#include "cache/store.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/interrupt.h"
#include "base/path.h"
#include "cache/model/limits.h"
#include "sql.h"

#include <errno.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 20 };

const char *const store_suffixes[] = {"", "-wal", "-journal", NULL};

static const struct table {
    const char *name, *label, *list, *read;
} tables[STORE_TABLES] = {
    {"files2", ":", sql_store_list_files2, sql_store_read_files2},
    {"files", ":files:", sql_store_list_files, sql_store_read_files}, /* up to mypy 1.12 */
};

bool store_is_named(const char *file) {
    if (!cstr_starts_with(file, "cache."))
        return false;
    const char *rest = file + strlen("cache.");
    size_t digits = strspn(rest, "0123456789");
    return cstr_equal(rest + digits, digits ? ".db" : "db");
}

static uint64_t stamp_of(const char *path, bool *is_settled) {
    struct buf name = {0};
    uint64_t stamp = 0;
    *is_settled = true;
    for (const char *const *suffix = store_suffixes; *suffix; suffix++) {
        buf_clear(&name);
        buf_format(&name, "%s%s", path, *suffix);
        struct stat status;
        bool is_there = stat(buf_cstr(&name), &status) == 0;
        stamp = hash_number(stamp, is_there ? file_stamp(&status) : 0);
        *is_settled &= !is_there || file_is_settled(&status);
    }
    buf_release(&name);
    return stamp;
}

struct store *store_new(struct arena *arena, const char *root, const struct place *folder,
                        const char *name) {
    struct store *store = ARENA_NEW(arena, struct store);
    store->name = name;
    store->path = path_join(arena, root, store->name);
    bool is_settled;
    uint64_t stamp = stamp_of(store->path, &is_settled);
    store->stamp = is_settled ? stamp : STAMP_RETRY;
    for (int i = 0; i < STORE_TABLES; i++)
        store->places[i] =
            (struct place){folder->python_version, store, i,
                           arena_format(arena, "%s%s", store->name, tables[i].label), folder->home};
    return store;
}

/* Trouble with mypy's files goes to `problem`, and trouble with ours to `error`. */
static bool copy_files(struct store *store, const char *copy_path, struct error *problem,
                       struct error *error) {
    struct arena names = {0};
    bool ok = true;
    for (const char *const *suffix = store_suffixes; ok && *suffix; suffix++) {
        const char *target = arena_format(&names, "%s%s", copy_path, *suffix);
        unlink(target);
        struct stat status;
        struct error cause = {0};
        int file = file_open(arena_format(&names, "%s%s", store->path, *suffix), &status, &cause);
        if (file >= 0) {
            ok = file_copy(file, (size_t)status.st_size, target, error) ||
                 error_wrap(error, "%s", target);
            close(file);
        } else if (file_is_shortage(errno)) {
            ok = error_set(error, "%s: %s", store->path, cause.message);
        } else if (errno != ENOENT) {
            error_set(problem, "%s", cause.message);
        }
    }
    arena_release(&names);
    return ok;
}

static bool copy_at_one_moment(struct store *store, const char *copy_path, struct error *problem,
                               struct error *error) {
    uint64_t deadline = uv_hrtime() + (uint64_t)PATIENCE_SECONDS * 1000000000;
    while (interrupt_check(error)) {
        bool is_settled;
        uint64_t stamp = stamp_of(store->path, &is_settled);
        store->stamp = is_settled ? stamp : STAMP_RETRY;
        if (!copy_files(store, copy_path, problem, error))
            return false;
        if (stamp_of(store->path, &is_settled) == stamp)
            return true;
        if (uv_hrtime() > deadline)
            return error_set(error,
                             "%s kept changing for %d seconds. Try again when mypy has ended",
                             store->path, PATIENCE_SECONDS);
        uv_sleep(1);
    }
    return false;
}

static struct str blob_of(sqlite3_stmt *row, int column) {
    const char *bytes = sqlite3_column_blob(row, column);
    return (struct str){bytes, (size_t)sqlite3_column_bytes(row, column)};
}

static void list_table(struct store *store, int table) {
    struct db *db = &store->copy;
    store->has_table[table] =
        db_number(db, sql_store_has_table, VALUES(value_cstr(tables[table].name)));
    if (!store->has_table[table])
        return;
    struct records records = {0};
    sqlite3_stmt *row = db_query(db, tables[table].list, VALUES(value_int(LIMIT_RECORD_BYTES)));
    while (db_next(db, row)) {
        const char *name = db_cstr(row, 0, &store->arena);
        if (name && record_is_wanted(name))
            VEC_PUSH(&store->arena, records, (struct record){name, hash_str(0, blob_of(row, 1))});
    }
    entries_pair(&store->arena, &store->places[table], records, &store->entries);
}

static bool list_copy(struct store *store, const char *copy_path, struct error *problem,
                      struct error *error) {
    struct db *db = &store->copy;
    if (!db_open(db, copy_path, DB_PRIVATE, error))
        return error_wrap(error, "%s", copy_path);
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    db_run(db, sql_store_begin, NO_VALUES);
    for (int table = 0; table < STORE_TABLES; table++)
        list_table(store, table);
    if (db->is_system_failure)
        return error_set(error, "%s: %s", copy_path, db->error.message);
    if (error_is_set(&db->error))
        error_set(problem, "it is damaged (%s). Delete the cache and run mypy again",
                  db->error.message);
    return true;
}

bool store_list(struct store *store, const char *copy_path, struct error *error) {
    if (uv_mutex_init(&store->mutex) != 0)
        return error_set(error, "cannot set up threads");
    store->is_listed = true;
    struct error problem = {0};
    if (!copy_at_one_moment(store, copy_path, &problem, error))
        return false;
    if (!error_is_set(&problem) && !list_copy(store, copy_path, &problem, error))
        return false;
    if (error_is_set(&problem)) {
        struct place *place = ARENA_NEW(&store->arena, struct place);
        place->python_version = store->places[0].python_version;
        store->stamp = STAMP_RETRY;
        store->entries = (struct entries){0};
        VEC_PUSH(&store->arena, store->entries,
                 (struct entry){ENTRY_UNLISTABLE,
                                place,
                                {store->name},
                                .problem = arena_strdup(&store->arena, problem.message)});
    }
    return true;
}

bool store_read(const struct place *place, const char *name, struct buf *out, struct error *error) {
    struct store *store = place->store;
    struct db *db = &store->copy;
    int64_t size = -1;
    buf_clear(out);
    uv_mutex_lock(&store->mutex);
    if (store->has_table[place->table]) {
        sqlite3_stmt *row = db_query(db, tables[place->table].read,
                                     VALUES(value_cstr(name), value_int(LIMIT_RECORD_BYTES)));
        if (db_next(db, row)) {
            size = db_int(row, 0);
            buf_add(out, blob_of(row, 1));
            db_finish(row);
        }
    }
    bool is_sound = db_check(db, error);
    uv_mutex_unlock(&store->mutex);

    if (is_sound && size >= 0)
        return size <= LIMIT_RECORD_BYTES || file_too_large(LIMIT_RECORD_BYTES, error);
    error_set(error, "it is not in the store");
    errno = is_sound ? ENOENT : EIO;
    return false;
}

void store_close(struct store *store) {
    if (store->is_listed)
        uv_mutex_destroy(&store->mutex);
    db_close(&store->copy);
    arena_release(&store->arena);
    store->is_listed = false;
}
