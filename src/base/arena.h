/* A bump allocator for values that share a lifetime. A zeroed arena is empty and ready.
 * One thread uses an arena at a time. */
#ifndef MCIDX_BASE_ARENA_H
#define MCIDX_BASE_ARENA_H

#include "base/macros.h"
#include "base/str.h"

enum { ARENA_ALIGNMENT = 8, ARENA_LARGEST_SHARED_BLOCK = 256 << 10 };

struct arena {
    struct arena_block *newest;
    char *free;
    size_t left;
    size_t size; /* bytes held in all blocks */
};

static inline size_t arena_aligned(size_t bytes) {
    return (bytes + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
}

/* What the next two fall back on. */
void arena_add_block(struct arena *arena, size_t needed);
void *arena_alloc_large(struct arena *arena, size_t count, size_t size)
    __attribute__((returns_nonnull));

/* Returns bytes that the caller must fill, aligned for pointers and 64-bit numbers. */
static inline void *arena_take(struct arena *arena, size_t bytes) {
    bytes = arena_aligned(bytes);
    if (!arena->free || bytes > arena->left)
        arena_add_block(arena, bytes);
    char *taken = arena->free;
    arena->free += bytes;
    arena->left -= bytes;
    return taken;
}

/* Returns `count` zeroed items of `size` bytes. Inline, one item takes a few instructions. */
static inline void *arena_alloc(struct arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > ARENA_LARGEST_SHARED_BLOCK)
        return arena_alloc_large(arena, count, size);
    return memset(arena_take(arena, bytes), 0, bytes);
}

#define ARENA_NEW(arena, type) ((type *)arena_alloc(arena, 1, sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))

/* These return NUL-terminated copies, and NULL for "no value". */
char *arena_cstr(struct arena *arena, struct str text);
char *arena_strdup(struct arena *arena, const char *text);

char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3)
    __attribute__((returns_nonnull));

/* Makes the values of `other`, which is left empty, last as long as those of `arena`. */
void arena_absorb(struct arena *arena, struct arena *other);

/* Frees every value, and keeps a block for the next round. */
void arena_reset(struct arena *arena);
void arena_release(struct arena *arena);

#endif
