/* Heap allocation that cannot fail: running out of memory ends the process with exit code 2.
 * That is safe because an index becomes visible only when it is renamed into place. */
#ifndef MCIDX_BASE_MEMORY_H
#define MCIDX_BASE_MEMORY_H

#include <stddef.h>

/* Resizes `block`, which may be NULL, to `count` items of `size` bytes. */
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));

/* Returns `count` zeroed items of `size` bytes. */
void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));

/* Hands the pages of what has been freed back to the system, where the allocator has a way. */
void memory_give_back(void);

_Noreturn void memory_exhausted(void);

#endif
