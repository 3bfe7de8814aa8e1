/* Prints the rows of an SQL statement as they come, as an aligned table, CSV or JSON Lines. */
#ifndef MCIDX_CLI_OUTPUT_TABLE_H
#define MCIDX_CLI_OUTPUT_TABLE_H

#include "cli/call.h"
#include "query/sql/user_sql.h"

enum table_format { TABLE_ALIGNED, TABLE_CSV, TABLE_JSON };

/* Start from {call, format}. */
struct table {
    struct call *call;
    enum table_format format;
    struct arena arena; /* for one statement */
    size_t column_count;
    const char **names;
    size_t *widths;
    VEC(struct cell) held; /* rows that wait until the widths are known */
    bool has_header, has_printed;
    struct buf scratch;
};

struct sql_sink table_sink(struct table *table);
void table_release(struct table *table);

#endif
