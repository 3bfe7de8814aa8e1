#include "cache/model/decoding.h"

#include "cache/model/limits.h"

void decoding_damaged(struct decoding *decoding, size_t offset, const char *expected) {
    error_set(decoding->error,
              "it is damaged: expected %s at byte %zu. Delete the cache and run mypy again",
              expected, offset);
}

bool decoding_has_room(struct decoding *decoding, uint64_t bytes) {
    return decoding->arena->size + bytes <= LIMIT_ARENA_BYTES ||
           error_set(decoding->error, LIMIT_ARENA_MESSAGE, LIMIT_ARENA_BYTES >> 20);
}

bool decoding_enter(struct decoding *decoding) {
    if (decoding->depth == LIMIT_DEPTH)
        return error_set(decoding->error, LIMIT_DEPTH_MESSAGE, LIMIT_DEPTH);
    if (!decoding_ok(decoding) || !decoding_has_room(decoding, 0))
        return false;
    decoding->depth++;
    return true;
}

void *decoding_array(struct decoding *decoding, size_t *count, size_t size) {
    if (!decoding_has_room(decoding, (uint64_t)*count * size))
        *count = 0;
    return arena_alloc(decoding->arena, *count, size);
}
