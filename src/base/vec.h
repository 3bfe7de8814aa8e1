/* Growable arrays that live in an arena. A zeroed vector is empty. Growing moves the items, so
 * pointers into a vector hold only until the next push. The macros evaluate `vec` repeatedly. */
#ifndef MCIDX_BASE_VEC_H
#define MCIDX_BASE_VEC_H

#include "base/arena.h"

/* The members of a vector, for a struct that needs a tag: struct names { VEC_OF(char *); }; */
#define VEC_OF(type)                                                                               \
    type *items; /* NOLINT(bugprone-macro-parentheses): a type */                                  \
    size_t count, capacity

#define VEC(type)                                                                                  \
    struct {                                                                                       \
        VEC_OF(type);                                                                              \
    }

#define VEC_PUSH(arena, vec, ...)                                                                  \
    do {                                                                                           \
        if ((vec).count == (vec).capacity)                                                         \
            (vec).items = vec_grow(arena, (vec).items, &(vec).capacity, sizeof *(vec).items);      \
        (vec).items[(vec).count] = __VA_ARGS__;                                                    \
        (vec).count++;                                                                             \
    } while (0)

/* Makes room for so many more at once. To grow by doubling leaves as much again behind. */
#define VEC_RESERVE(arena, vec, more)                                                              \
    ((vec).items = vec_reserve(arena, (vec).items, &(vec).capacity, (vec).count + (more),          \
                               sizeof *(vec).items))

/* Loops with `item` pointing at each item of anything that has `items` and `count`. */
#define VEC_EACH(type, item, vec)                                                                  \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration */                                \
    for (type *item = (vec).items; item && item < (vec).items + (vec).count; item++)

#define VEC_SORT(vec, compare) vec_sort((vec).items, (vec).count, sizeof *(vec).items, compare)

struct cstr_vec {
    VEC_OF(const char *);
};

void *vec_grow(struct arena *arena, void *items, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));
void *vec_reserve(struct arena *arena, void *items, size_t *capacity, size_t wanted, size_t size);
void vec_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#endif
