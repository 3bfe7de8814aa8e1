#include "base/number_set.h"

void number_set_grow(struct number_set *set, struct arena *arena) {
    struct number_set old = *set;
    set->capacity = old.capacity ? old.capacity * 2 : 64;
    set->slots = ARENA_ARRAY(arena, uint64_t, set->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i])
            *number_set_slot_for(set, old.slots[i]) = old.slots[i];
}
