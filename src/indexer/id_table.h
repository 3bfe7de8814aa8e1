/* The ids of a table's rows by the digest of their content, so that equal content is stored once
 * without holding it in memory. A zeroed table is empty. */
#ifndef MCIDX_INDEXER_ID_TABLE_H
#define MCIDX_INDEXER_ID_TABLE_H

#include <stddef.h>
#include <stdint.h>

struct id_table {
    struct id_slot *slots;
    size_t count, capacity;
};

/* Returns the place of the digest's id. It holds 0 if the digest is new, and the caller must then
 * fill it before the next call. */
int64_t *id_table_place(struct id_table *table, uint64_t digest);

/* Says that the digest's place will soon be asked for. */
void id_table_prefetch(const struct id_table *table, uint64_t digest);

void id_table_release(struct id_table *table);

#endif
