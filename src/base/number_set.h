/* A set of numbers other than 0, in an arena. Zeroed, it is empty. It is smaller and quicker than a
 * map. */
#ifndef MCIDX_BASE_NUMBER_SET_H
#define MCIDX_BASE_NUMBER_SET_H

#include "base/arena.h"

#include <stdint.h>

struct number_set {
    uint64_t *slots; /* 0 in a free one */
    size_t count, capacity;
};

static inline uint64_t *number_set_slot_for(const struct number_set *set, uint64_t number) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15; /* spreads neighbours over the high bits */
    size_t mask = set->capacity - 1, at = (size_t)(number * golden_ratio >> 32) & mask;
    while (set->slots[at] && set->slots[at] != number)
        at = (at + 1) & mask;
    return &set->slots[at];
}

void number_set_grow(struct number_set *set, struct arena *arena);

/* Tells whether the number is new. */
static inline bool number_set_add(struct number_set *set, struct arena *arena, uint64_t number) {
    if (set->count * 2 >= set->capacity)
        number_set_grow(set, arena);
    uint64_t *slot = number_set_slot_for(set, number);
    bool is_new = !*slot;
    set->count += is_new;
    *slot = number;
    return is_new;
}

#endif
