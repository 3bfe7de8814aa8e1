/* 64-bit digests that tell contents apart, by xxHash. They are not meant to resist forgery. */
#ifndef MCIDX_BASE_HASH_H
#define MCIDX_BASE_HASH_H

#include "base/str.h"

#include <stdint.h>

/* Both fold a value into `hash`. Start from 0. */
uint64_t hash_number(uint64_t hash, uint64_t number);
uint64_t hash_str(uint64_t hash, struct str text);

/* As hash_number(), in a few instructions, for digests that no later release has to match. Two
 * numbers never give one result from the same `hash`. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t number) {
    const uint64_t odd = 0x9e3779b97f4a7c15; /* the golden ratio */
    uint64_t mixed = (hash * odd + number + 1) * odd;
    mixed = (mixed ^ mixed >> 32) * odd;
    return mixed ^ mixed >> 29;
}

uint64_t hash_bytes(struct str bytes);

/* For a hash table, where many keys are numbers or pointers. Ids tend to come in a row, so a few at
 * a time share a line of the CPU's cache. */
static inline uint64_t hash_key(struct str key) {
    enum { NEIGHBOURS = 4 };
    uint64_t number;
    if (key.len != sizeof number)
        return hash_bytes(key);
    memcpy(&number, key.data, sizeof number);
    return hash_mix(0, number / NEIGHBOURS) + number % NEIGHBOURS;
}

#endif
