/* What both decoders keep while they work: where the model goes, the first error, and how near the
 * limits they are. After an error every read yields an empty value, so a decoder can read straight
 * down and check once. */
#ifndef MCIDX_CACHE_MODEL_DECODING_H
#define MCIDX_CACHE_MODEL_DECODING_H

#include "base/arena.h"
#include "base/error.h"

#include <stdint.h>

struct decoding {
    struct arena *arena;
    struct error *error; /* must be clear at the start */
    int depth;
};

static inline bool decoding_ok(const struct decoding *decoding) {
    return !error_is_set(decoding->error);
}

/* Records that the record is damaged: something else was `expected` at byte `offset`. */
void decoding_damaged(struct decoding *decoding, size_t offset, const char *expected);

/* Fails if `bytes` more would pass the memory limit. */
bool decoding_has_room(struct decoding *decoding, uint64_t bytes);

/* Goes one level deeper, unless that or an earlier step failed. Pair success with _leave(). */
bool decoding_enter(struct decoding *decoding);

static inline void decoding_leave(struct decoding *decoding) {
    decoding->depth--;
}

/* Returns `*count` zeroed items. If they would pass the memory limit, fails and zeroes `*count`. */
void *decoding_array(struct decoding *decoding, size_t *count, size_t size)
    __attribute__((returns_nonnull));

/* Gives a list of the model room for `length` items. */
#define DECODING_LIST(decoding, list, length)                                                      \
    ((list).count = (length),                                                                      \
     (list).items = decoding_array(decoding, &(list).count, sizeof *(list).items))

#endif
