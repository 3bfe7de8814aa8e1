/* 64-bit digests that tell contents apart, by xxHash. They are not meant to resist forgery. */
#ifndef MCIDX_BASE_HASH_H
#define MCIDX_BASE_HASH_H

#include "base/str.h"

#include <stdint.h>

/* Both fold a value into `hash`. Start from 0. */
uint64_t hash_number(uint64_t hash, uint64_t number);
uint64_t hash_str(uint64_t hash, struct str text);

/* For a hash table, where it must above all be quick. */
uint32_t hash_key(struct str key);

#endif
