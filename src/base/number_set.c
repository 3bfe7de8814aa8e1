#include "base/number_set.h"

static uint64_t *slot_for(const struct number_set *set, uint64_t number) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15; /* spreads neighbours over the high bits */
    size_t mask = set->capacity - 1, at = (size_t)(number * golden_ratio >> 32) & mask;
    while (set->slots[at] && set->slots[at] != number)
        at = (at + 1) & mask;
    return &set->slots[at];
}

static void grow(struct number_set *set, struct arena *arena) {
    struct number_set old = *set;
    set->capacity = old.capacity ? old.capacity * 2 : 64;
    set->slots = ARENA_ARRAY(arena, uint64_t, set->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i])
            *slot_for(set, old.slots[i]) = old.slots[i];
}

bool number_set_add(struct number_set *set, struct arena *arena, uint64_t number) {
    if (set->count * 3 >= set->capacity * 2)
        grow(set, arena);
    uint64_t *slot = slot_for(set, number);
    bool is_new = !*slot;
    set->count += is_new;
    *slot = number;
    return is_new;
}
