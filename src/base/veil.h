/* An index keeps a digest in place of each word of a string, since a string may be a secret. Who
 * knows a word, as a query knows the project's names, can still find it. */
#ifndef MCIDX_BASE_VEIL_H
#define MCIDX_BASE_VEIL_H

#include "base/buf.h"
#include "base/map.h"

/* Appends a dotted name or pattern with a digest for each part. A part that has a * in it becomes
 * just that, and one that is a digest already stays. */
void veil_add(struct buf *out, struct str dotted);
const char *veil(struct arena *arena, struct str dotted);

/* The words that can be revealed. Start from {arena}. */
struct vocabulary {
    struct arena *arena;
    struct map words; /* by their digests */
};

void vocabulary_add(struct vocabulary *vocabulary, struct str word);

/* Adds each part of a path, and each identifier in it. */
void vocabulary_add_path(struct vocabulary *vocabulary, const char *path);

/* A veiled name with the words that are known put back. */
const char *vocabulary_reveal(const struct vocabulary *vocabulary, const char *veiled);

#endif
