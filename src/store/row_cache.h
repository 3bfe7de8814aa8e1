/* Reads the rows of a table of integers by their ids. A long search comes back to the same parts of
 * a table, and a row costs far less than a seek does, so rows are read in short runs and kept. */
#ifndef MCIDX_STORE_ROW_CACHE_H
#define MCIDX_STORE_ROW_CACHE_H

#include "base/map.h"
#include "store/db.h"

/* Start from the first three. */
struct row_cache {
    const char *sql; /* takes a first and a last id; gives the id, and then the columns */
    size_t column_count;
    size_t run_length; /* a power of two */
    struct map runs;
    int64_t start; /* of the run that was used last */
    const int64_t *run;
};

/* The columns, which are 0 where they are null, and all of them if there is no such row. */
const int64_t *row_cache_get(struct row_cache *cache, struct db *db, struct arena *arena,
                             int64_t id);

#endif
