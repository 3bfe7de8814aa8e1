#include "indexer/id_table.h"

#include "base/memory.h"

#include <stdlib.h>

struct id_slot {
    uint64_t digest;
    int64_t id; /* 0 in a free slot */
};

static struct id_slot *find(const struct id_table *table, uint64_t digest) {
    size_t mask = table->capacity - 1;
    size_t at = digest & mask;
    while (table->slots[at].id && table->slots[at].digest != digest)
        at = (at + 1) & mask;
    return &table->slots[at];
}

static void grow(struct id_table *table) {
    struct id_table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 1024;
    table->slots = memory_zeroed(table->capacity, sizeof *table->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].id)
            *find(table, old.slots[i].digest) = old.slots[i];
    free(old.slots);
}

int64_t *id_table_place(struct id_table *table, uint64_t digest) {
    if (table->count * 4 >= table->capacity * 3)
        grow(table);
    struct id_slot *slot = find(table, digest);
    table->count += !slot->id;
    slot->digest = digest;
    return &slot->id;
}

void id_table_prefetch(const struct id_table *table, uint64_t digest) {
    if (table->slots)
        __builtin_prefetch(&table->slots[digest & (table->capacity - 1)]);
}

void id_table_release(struct id_table *table) {
    free(table->slots);
    *table = (struct id_table){0};
}
