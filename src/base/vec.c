#include "base/vec.h"

#include <stdlib.h>

static void *move(struct arena *arena, void *items, size_t *capacity, size_t wanted, size_t size) {
    size_t count = *capacity;
    size_t roomy = count * (count * size > 1 << 20 ? 4 : 2); /* Untouched pages cost nothing. */
    *capacity = wanted > roomy ? wanted : roomy;
    void *grown = arena_alloc(arena, *capacity, size);
    return count ? memcpy(grown, items, count * size) : grown;
}

void *vec_grow(struct arena *arena, void *items, size_t *capacity, size_t size) {
    return move(arena, items, capacity, *capacity ? 0 : 4, size);
}

void *vec_reserve(struct arena *arena, void *items, size_t *capacity, size_t wanted, size_t size) {
    return wanted > *capacity ? move(arena, items, capacity, wanted, size) : items;
}

void vec_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, size, compare);
}
