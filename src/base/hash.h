/* A fast 64-bit hash that tells contents apart. It is not meant to resist forgery. */
#ifndef MCIDX_BASE_HASH_H
#define MCIDX_BASE_HASH_H

#include "base/str.h"

#include <stdint.h>

/* Both fold a value into `hash`. Start from 0. */
static inline uint64_t hash_number(uint64_t hash, uint64_t number) {
    hash = (hash ^ number) * 0x9e3779b97f4a7c15U + 1;
    hash = (hash ^ (hash >> 32)) * 0xd6e8feb86659fd93U;
    return hash ^ (hash >> 32);
}

uint64_t hash_str(uint64_t hash, struct str text);

#endif
