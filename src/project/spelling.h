/* Names as people type and paste them. */
#ifndef MCIDX_PROJECT_SPELLING_H
#define MCIDX_PROJECT_SPELLING_H

#include "base/vec.h"

/* Leaves out white space, a byte-order mark and quotes around the text. */
struct str spelling_trim(const char *typed);

/* A plain dotted name from one such as `pkg.mod:Class.method()` or "typing.Dict[str, int]". */
const char *spelling_clean(struct arena *arena, const char *typed);

/* Gathers the few names that are nearest to a mistyped one. Start from {typed}. */
enum { MOST_SUGGESTIONS = 4 };

struct speller {
    struct str typed;
    const char *nearest[MOST_SUGGESTIONS];
    size_t count, distance;
};

void speller_offer(struct speller *speller, const char *name);

#endif
