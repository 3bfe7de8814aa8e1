#include "base/map.h"

static void grow(struct map *map, struct arena *arena) {
    struct map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 8;
    map->slots = ARENA_ARRAY(arena, struct map_slot, map->capacity);
    for (const struct map_slot *slot = old.slots; old.capacity--; slot++)
        if (slot->value)
            *map_slot_for(map, slot->digest) = *slot;
}

/* The digest's slot, which the caller fills if it is free. */
static struct map_slot *claim(struct map *map, struct arena *arena, uint64_t digest) {
    /* Short runs are quicker, but in a large map memory counts. */
    enum { MOST_KEPT_SPARSE = 1 << 16 };
    if (map->count * 4 >= map->capacity * (map->capacity <= MOST_KEPT_SPARSE ? 2 : 3))
        grow(map, arena);
    struct map_slot *slot = map_slot_for(map, digest);
    slot->digest = digest;
    map->count += !slot->value;
    return slot;
}

void map_put_hashed(struct map *map, struct arena *arena, uint64_t digest, void *value) {
    claim(map, arena, digest)->value = value;
}

bool map_add(struct map *map, struct arena *arena, struct str key) {
    struct map_slot *slot = claim(map, arena, hash_key(key));
    bool is_new = !slot->value;
    if (is_new)
        slot->value = map;
    return is_new;
}
