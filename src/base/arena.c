#include "base/arena.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { SMALLEST_BLOCK = 8 << 10 };

struct arena_block {
    struct arena_block *older;
    size_t size;
    _Alignas(ARENA_ALIGNMENT) char bytes[];
};

static void add_block(struct arena *arena, size_t needed, bool is_zeroed) {
    size_t size = arena->size < SMALLEST_BLOCK ? SMALLEST_BLOCK : arena->size;
    if (size > ARENA_LARGEST_SHARED_BLOCK)
        size = ARENA_LARGEST_SHARED_BLOCK;
#ifdef MCIDX_SANITIZE
    size = 0; /* A block for each value lets the sanitizer see overruns. */
#endif
    if (size < needed)
        size = needed;
    struct arena_block *block = is_zeroed ? memory_zeroed(1, sizeof *block + size)
                                          : memory_resize(NULL, 1, sizeof *block + size);
    block->older = arena->newest;
    block->size = size;
    *arena = (struct arena){block, block->bytes, size, arena->size + size};
}

void arena_add_block(struct arena *arena, size_t needed) {
    add_block(arena, needed, false);
}

/* The system's fresh pages cost nothing until they are used, as half a vector's never are. */
void *arena_alloc_large(struct arena *arena, size_t count, size_t size) {
    if (count > SIZE_MAX / 2 / size)
        memory_exhausted();
    add_block(arena, arena_aligned(count * size), true);
    return arena_take(arena, count * size);
}

char *arena_cstr(struct arena *arena, struct str text) {
    if (!text.data)
        return NULL;
    char *copy = memcpy(arena_take(arena, text.len + 1), text.data, text.len);
    copy[text.len] = '\0';
    return copy;
}

char *arena_strdup(struct arena *arena, const char *text) {
    return arena_cstr(arena, str_from(text));
}

/* Most texts fit where they are first tried. */
char *arena_format(struct arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int len = vsnprintf(arena->free, arena->left, format, arguments);
    va_end(arguments);
    if (len < 0)
        memory_exhausted();
    const char *tried = arena->free;
    char *text = arena_take(arena, (size_t)len + 1);
    if (text != tried) {
        va_start(arguments, format);
        vsnprintf(text, (size_t)len + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

void arena_absorb(struct arena *arena, struct arena *other) {
    struct arena_block **end = &other->newest;
    while (*end)
        end = &(*end)->older;
    *end = arena->newest;
    other->size += arena->size;
    *arena = *other;
    *other = (struct arena){0};
}

void arena_reset(struct arena *arena) {
    struct arena_block *kept = arena->newest;
    if (!kept || kept->size > ARENA_LARGEST_SHARED_BLOCK) {
        arena_release(arena);
        return;
    }
    arena->newest = kept->older;
    arena_release(arena);
    kept->older = NULL;
    *arena = (struct arena){kept, kept->bytes, kept->size, kept->size};
}

void arena_release(struct arena *arena) {
    while (arena->newest) {
        struct arena_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
    *arena = (struct arena){0};
}
