#include "base/vec.h"
#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>

static void *move(struct arena *arena, void *items, size_t *capacity, size_t wanted, size_t size) {
    size_t count = *capacity;
    size_t roomy = count * (count * size > 1 << 20 ? 4 : 2); /* Untouched pages cost nothing. */
    *capacity = wanted > roomy ? wanted : roomy;
    size_t bytes;
    if (__builtin_mul_overflow(*capacity, size, &bytes) || bytes > SIZE_MAX / 2)
        memory_exhausted();
    void *grown = arena_take(arena, bytes);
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
