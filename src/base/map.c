#include "base/map.h"

#include "base/hash.h"

struct map_slot {
    struct str key;
    void *value; /* NULL in a free slot */
};

static struct map_slot *find(const struct map *map, struct str key) {
    size_t mask = map->capacity - 1;
    size_t at = hash_str(0, key) & mask;
    while (map->slots[at].value && !str_equal(map->slots[at].key, key))
        at = (at + 1) & mask;
    return &map->slots[at];
}

static void grow(struct map *map, struct arena *arena) {
    struct map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->slots = ARENA_ARRAY(arena, struct map_slot, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].value)
            *find(map, old.slots[i].key) = old.slots[i];
}

void *map_get(const struct map *map, struct str key) {
    return map->count ? find(map, key)->value : NULL;
}

void map_put(struct map *map, struct arena *arena, struct str key, void *value) {
    if (map->count * 3 >= map->capacity * 2)
        grow(map, arena);
    struct map_slot *slot = find(map, key);
    map->count += !slot->value;
    *slot = (struct map_slot){key, value};
}

bool map_add(struct map *map, struct arena *arena, struct str key) {
    if (map_get(map, key))
        return false;
    map_put(map, arena, key, map);
    return true;
}
