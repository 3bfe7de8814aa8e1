#include "base/map.h"

/* Short runs are quicker, but in a large map memory counts. */
static size_t room_in(size_t capacity) {
    enum { MOST_KEPT_SPARSE = 1 << 16 };
    return capacity <= MOST_KEPT_SPARSE ? capacity / 2 : capacity / 4 * 3;
}

void map_reserve(struct map *map, struct arena *arena, size_t count) {
    enum { FEWEST_SLOTS = 8 };
    struct map old = *map;
    if (count <= room_in(old.capacity))
        return;
    map->capacity = old.capacity ? old.capacity : FEWEST_SLOTS;
    while (count > room_in(map->capacity))
        map->capacity *= 2;
    map->slots = ARENA_ARRAY(arena, struct map_slot, map->capacity);
    for (const struct map_slot *slot = old.slots; old.capacity--; slot++)
        if (slot->value)
            *map_slot_for(map, slot->digest) = *slot;
}

/* The digest's slot, which the caller fills if it is free. */
static struct map_slot *claim(struct map *map, struct arena *arena, uint64_t digest) {
    if (map->count >= room_in(map->capacity))
        map_reserve(map, arena, map->count + 1);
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
