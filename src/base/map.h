/* A hash table from strings to pointers, in an arena. A zeroed map is empty.
 *
 * It knows a key by a 64-bit digest alone, as the index knows its terms. So a key need not outlive
 * the call, and a look-up reads no memory but its slot. */
#ifndef MCIDX_BASE_MAP_H
#define MCIDX_BASE_MAP_H

#include "base/arena.h"
#include "base/hash.h"

struct map_slot {
    uint64_t digest;
    void *value; /* NULL in a free slot */
};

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

/* The slot that has a digest, or else the one that would take it. The map is not empty. */
static inline struct map_slot *map_slot_for(const struct map *map, uint64_t digest) {
    size_t mask = map->capacity - 1, at = digest & mask;
    while (map->slots[at].value && map->slots[at].digest != digest)
        at = (at + 1) & mask;
    return &map->slots[at];
}

/* As the next two, for a caller that has the hash_key() of its key already. */
static inline void *map_get_hashed(const struct map *map, uint64_t digest) {
    return map->count ? map_slot_for(map, digest)->value : NULL;
}
void map_put_hashed(struct map *map, struct arena *arena, uint64_t digest, void *value);

/* Returns NULL if `key` is not there. */
static inline void *map_get(const struct map *map, struct str key) {
    return map->count ? map_slot_for(map, hash_key(key))->value : NULL;
}

/* Adds or replaces the value of `key`. `value` must not be NULL. */
static inline void map_put(struct map *map, struct arena *arena, struct str key, void *value) {
    map_put_hashed(map, arena, hash_key(key), value);
}

/* Makes room for `count` keys in all. To grow step by step costs more than to add them. */
void map_reserve(struct map *map, struct arena *arena, size_t count);

/* For a map used as a set: adds `key`, and tells whether it is new. */
bool map_add(struct map *map, struct arena *arena, struct str key);

#endif
