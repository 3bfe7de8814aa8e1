#include "base/vec.h"

#include <stdlib.h>

void *vec_grow(struct arena *arena, void *items, size_t *capacity, size_t size) {
    size_t count = *capacity;
    *capacity = count ? count * 2 : 4;
    void *grown = arena_alloc(arena, *capacity, size);
    return count ? memcpy(grown, items, count * size) : grown;
}

void vec_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, size, compare);
}
