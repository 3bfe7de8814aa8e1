/* Runs the user's own SQL, which can read the index and do nothing else. */
#ifndef MCIDX_QUERY_SQL_USER_SQL_H
#define MCIDX_QUERY_SQL_USER_SQL_H

#include "semantic/symbols/index.h"

/* Receives each statement's results as they come. */
struct sql_sink {
    void *context;
    void (*begin)(void *context, sqlite3_stmt *statement);
    bool (*row)(void *context, sqlite3_stmt *statement); /* false stops the query */
    void (*end)(void *context);
};

/* On failure, `*fault` is the place in `sql` that SQLite objects to, or NULL. */
bool user_sql_run(struct index *index, const char *sql, const struct sql_sink *sink,
                  const char **fault, struct error *error);

#endif
