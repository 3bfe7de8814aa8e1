#include "semantic/infer/asks.h"

/* Tells whether the key is new. Keys are hashes already. */
static bool place(const struct ask_set *set, uint32_t key) {
    size_t mask = set->slot_count - 1, at = key & mask;
    while (set->slots[at] && set->slots[at] != key)
        at = (at + 1) & mask;
    bool is_new = !set->slots[at];
    set->slots[at] = key;
    return is_new;
}

void ask_set_add(struct ask_set *set, struct arena *arena, uint32_t key) {
    if (set->keys.count * 2 >= set->slot_count) {
        set->slot_count = set->slot_count ? set->slot_count * 4 : 128;
        set->slots = ARENA_ARRAY(arena, uint32_t, set->slot_count);
        VEC_EACH (const uint32_t, known, set->keys)
            place(set, *known);
    }
    if (place(set, key))
        VEC_PUSH(arena, set->keys, key);
}
