#include "base/hash.h"

#ifndef __clang_analyzer__ /* which would check the library's code as ours */
#define XXH_INLINE_ALL     /* Most inputs are so short that a call would cost as much again. */
#endif
#include <xxhash.h>

uint64_t hash_number(uint64_t hash, uint64_t number) {
    const uint64_t both[] = {hash, number};
    return XXH3_64bits(both, sizeof both);
}

uint64_t hash_str(uint64_t hash, struct str text) {
    if (!text.data)
        return hash_number(hash, UINT64_MAX);
    uint64_t digest = hash_bytes(text);
    return hash ? hash_number(hash, digest) : digest;
}

__attribute__((flatten)) uint64_t hash_bytes(struct str bytes) {
    return XXH3_64bits(bytes.data, bytes.len);
}
