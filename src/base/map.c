#include "base/map.h"

#include "base/hash.h"

struct map_slot {
    const char *key;
    void *value; /* NULL in a free slot */
    uint32_t len;
    uint32_t hash; /* spares most comparisons, and all hashing when the map grows */
};

static struct map_slot *find(const struct map *map, struct str key, uint32_t hash) {
    size_t mask = map->capacity - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        struct map_slot *slot = &map->slots[at];
        if (!slot->value ||
            (slot->hash == hash && str_equal((struct str){slot->key, slot->len}, key)))
            return slot;
    }
}

static void grow(struct map *map, struct arena *arena) {
    struct map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 8;
    map->slots = ARENA_ARRAY(arena, struct map_slot, map->capacity);
    for (const struct map_slot *slot = old.slots; old.capacity--; slot++)
        if (slot->value)
            *find(map, (struct str){slot->key, slot->len}, slot->hash) = *slot;
}

/* The key's slot, which the caller fills if it is free. */
static struct map_slot *claim(struct map *map, struct arena *arena, struct str key) {
    if (map->count * 3 >= map->capacity * 2)
        grow(map, arena);
    uint32_t hash = hash_key(key);
    struct map_slot *slot = find(map, key, hash);
    if (!slot->value) {
        *slot = (struct map_slot){key.data, NULL, (uint32_t)key.len, hash};
        map->count++;
    }
    return slot;
}

void *map_get(const struct map *map, struct str key) {
    return map->count ? find(map, key, hash_key(key))->value : NULL;
}

void map_put(struct map *map, struct arena *arena, struct str key, void *value) {
    struct map_slot *slot = claim(map, arena, key);
    slot->key = key.data;
    slot->value = value;
}

bool map_add(struct map *map, struct arena *arena, struct str key) {
    struct map_slot *slot = claim(map, arena, key);
    bool is_new = !slot->value;
    if (is_new)
        slot->value = map;
    return is_new;
}
