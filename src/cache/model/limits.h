/* The most that one record may ask of us. Real records reach 8 MB and a JSON depth of 806.
 * docs/caches.md states these figures. */
#ifndef MCIDX_CACHE_MODEL_LIMITS_H
#define MCIDX_CACHE_MODEL_LIMITS_H

enum {
    LIMIT_RECORD_BYTES = 128 << 20,
    LIMIT_DEPTH = 4000,           /* objects and lists inside each other */
    LIMIT_JSON_TOKENS = 16 << 20, /* mypy writes about one for every ten bytes */
    LIMIT_ARENA_BYTES = 384 << 20 /* for a record's model, and again for its rows */
};

#define LIMIT_DEPTH_MESSAGE "it is nested deeper than the limit of %d levels"
#define LIMIT_ARENA_MESSAGE "it holds more than fits in the limit of %d MiB of memory"

#endif
