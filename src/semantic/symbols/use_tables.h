/* Fetches the rows of `reference` and `occurrence`: by seeking them at first, and by reading the
 * tables through once a search has come back often enough to pay for that. */
#ifndef MCIDX_SEMANTIC_SYMBOLS_USE_TABLES_H
#define MCIDX_SEMANTIC_SYMBOLS_USE_TABLES_H

#include "semantic/symbols/index.h"

enum reference_column {
    REFERENCE_MODULE,
    REFERENCE_NAME,
    REFERENCE_TARGET,
    REFERENCE_RECEIVER,
    REFERENCE_FIRST,
    REFERENCE_LAST,
    REFERENCE_COLUMNS
};

enum { OCCURRENCE_USER_AND_LINE, OCCURRENCE_COLUMN_AND_USE, OCCURRENCE_COLUMNS };

/* Each item is a row's columns, which last as long as the index. */
struct reference_rows {
    VEC_OF(const int64_t *);
};

/* Says that at least so many calls of use_tables_with() are to come. */
void use_tables_expect(struct index *index, size_t searches);

/* Those that have an id in one of the first three columns. The list may be in `arena`. */
struct reference_rows use_tables_with(struct index *index, struct arena *arena,
                                      enum reference_column column, int64_t id);

/* Those whose ids a query gives. */
struct reference_rows use_tables_select(struct index *index, struct arena *arena, const char *sql,
                                        struct values values);

/* The columns of `count` occurrences from `id` on, at least one. They are 0 where there is none. */
const int64_t *use_tables_occurrences(struct index *index, int64_t id, size_t *count);

#endif
