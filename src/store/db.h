/* A SQLite connection whose first error sticks. After it, queries yield no rows and writes do
 * nothing, so callers work straight through and ask db_check() once. That also keeps a full disk
 * from turning later writes into transactions of their own. One thread uses it at a time. */
#ifndef MCIDX_STORE_DB_H
#define MCIDX_STORE_DB_H

#include "base/error.h"
#include "base/vec.h"

#include <sqlite3.h>
#include <stdint.h>

struct db {
    sqlite3 *handle;
    int hold; /* see journal_hold(); 0 for none */
    struct error error;
    bool is_system_failure; /* the error is the machine's, such as a full disk, not the file's */
    bool is_damaged;        /* the error is that the file is */
    /* Optional. It is told at once, and need not return, so that nobody goes on with half the rows.
     */
    void (*on_damage)(void *context, struct db *db);
    void *damage_context;
    struct arena arena;
    VEC(struct db_statement) statements;
};

/* A value for a statement. Zeroed, it is NULL. */
struct value {
    const char *text; /* NULL for a number */
    int64_t number;   /* or the length of the text */
    enum { VALUE_NULL, VALUE_NUMBER, VALUE_TEXT, VALUE_BLOB } kind;
};

static inline struct value value_int(int64_t number) {
    return (struct value){NULL, number, VALUE_NUMBER};
}

static inline struct value value_size(size_t number) {
    return value_int((int64_t)number);
}

static inline struct value value_str(struct str text) {
    return (struct value){text.data, (int64_t)text.len, text.data ? VALUE_TEXT : VALUE_NULL};
}

static inline struct value value_cstr(const char *text) {
    return value_str(str_from(text));
}

static inline struct value value_blob(const void *bytes, size_t size) {
    return (struct value){bytes ? bytes : "", (int64_t)size, VALUE_BLOB};
}

struct values {
    const struct value *items;
    size_t count;
};

#define VALUES(...)                                                                                \
    ((struct values){(const struct value[]){__VA_ARGS__},                                          \
                     COUNT_OF(((const struct value[]){__VA_ARGS__}))})
#define NO_VALUES ((struct values){0})

/* Call once, before any other use of SQLite. */
void db_configure(void);

enum db_mode {
    DB_PUBLISHED, /* read-only, and kept from changing while it is open */
    DB_DRAFT,     /* an index that is being written: created if missing, and seen by nobody else */
    DB_DRAFT_READER, /* read-only, while the writer holds its changes back */
    DB_PRIVATE,      /* any other database that is being written, whose pages have no seals */
    DB_IN_MEMORY,    /* new and empty, with a published file attached as `old` */
};

/* db_close() is safe whether or not this succeeds, and on a zeroed db. */
bool db_open(struct db *db, const char *path, enum db_mode mode, struct error *error);
void db_close(struct db *db);

/* Opens the very file that a published db has, for another thread. False if it has none, or if
 * another has taken its name. */
bool db_open_twin(struct db *twin, const struct db *db);

/* Commits a draft. Until the second of these, its readers see it as it is now. */
void db_hold_changes(struct db *db);
void db_let_changes_out(struct db *db);

/* Where SQLite puts the files of a long sort, or NULL for the system's folder. It holds for all
 * connections, so no other thread may be using one. */
void db_keep_temporaries_in(const char *folder);

/* Runs statements that index the filled tables of a draft. */
void db_create_indexes(struct db *db, const char *sql);

/* The next index, while it is being made. */
struct draft {
    const char *path;
    struct overlay *overlay; /* NULL if it starts from nothing */
};

bool db_open_draft(struct db *db, struct draft draft, enum db_mode mode, struct error *error);

/* Passes on the first error, if there has been one. */
bool db_check(const struct db *db, struct error *error);

/* Records SQLite's latest error, unless `status` is a success. Returns whether all is well. */
bool db_accept(struct db *db, int status);

/* Runs the statements in `sql`, each with as many of the values as it takes. */
void db_run(struct db *db, const char *sql, struct values values);

/* Starts a query; step it with db_next(). Statements are kept by the address of `sql`, so it must
 * be a constant. Texts are borrowed until the query ends. Queries may nest. */
sqlite3_stmt *db_query(struct db *db, const char *sql, struct values values);

/* Steps to the next row. A query that is left before this returns false needs db_finish(). */
bool db_next(struct db *db, sqlite3_stmt *query);
void db_finish(sqlite3_stmt *query);

/* The first column of a query's first row, or 0. */
int64_t db_number(struct db *db, const char *sql, struct values values);

void db_bind(struct db *db, sqlite3_stmt *statement, struct values values);

/* Columns of the current row. db_str() is valid until the next step. */
static inline int64_t db_int(sqlite3_stmt *row, int column) {
    return sqlite3_column_int64(row, column);
}
struct str db_str(sqlite3_stmt *row, int column);
struct str db_blob(sqlite3_stmt *row, int column);
const char *db_cstr(sqlite3_stmt *row, int column, struct arena *arena);

/* The words of a text that has spaces between them. */
struct cstr_vec db_words(sqlite3_stmt *row, int column, struct arena *arena);

#endif
