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

/* Tells whether the number is new. */
bool number_set_add(struct number_set *set, struct arena *arena, uint64_t number);

#endif
