/* A hash table from strings to pointers, in an arena. A zeroed map is empty. Keys are borrowed. */
#ifndef MCIDX_BASE_MAP_H
#define MCIDX_BASE_MAP_H

#include "base/arena.h"

#include <stdint.h>

struct map {
    struct map_slot *slots;
    size_t count, capacity;
};

/* The key for a number. */
static inline struct str id_key(const int64_t *id) {
    return (struct str){(const char *)id, sizeof *id};
}

/* The key for the pointer that is stored at `pointer`. */
static inline struct str pointer_key(const void *pointer) {
    return (struct str){pointer, sizeof(void *)};
}

/* Returns NULL if `key` is not there. */
void *map_get(const struct map *map, struct str key);

/* Adds or replaces the value of `key`. `value` must not be NULL. */
void map_put(struct map *map, struct arena *arena, struct str key, void *value);

/* For a map used as a set: adds `key`, and tells whether it is new. */
bool map_add(struct map *map, struct arena *arena, struct str key);

#endif
