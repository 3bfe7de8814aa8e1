/* Gathers rows for one table and inserts them many to a statement, which takes half the time. */
#ifndef MCIDX_STORE_INSERTER_H
#define MCIDX_STORE_INSERTER_H

#include "store/db.h"

struct inserter {
    struct db *db;
    const char *sql; /* an INSERT of one row, which ends with its bracket of parameters */
    sqlite3_stmt *statement;
    struct arena texts;
    struct value *pending;
    size_t pending_count, column_count;
};

/* Start from {db, sql}. The row's texts are copied. Errors are left in the db. */
void inserter_add(struct inserter *inserter, struct values row);

/* Inserts what has gathered. Until then, queries do not see it. */
void inserter_flush(struct inserter *inserter);

/* Drops what has gathered. Call it before the db closes. */
void inserter_release(struct inserter *inserter);

#endif
