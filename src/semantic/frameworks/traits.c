#include "semantic/frameworks/traits.h"

#include "base/patterns.h"

/* Each callee's name meets hundreds of rows, and a look at its two ends settles nearly all. */
static bool row_matches(const struct trait_row *row, const char *name, unsigned ends) {
    return (ends & row->mask) == row->ends && pattern_matches(row->pattern, name);
}

/* Its first two letters and its last two, as a row has them. */
static unsigned ends_of(const char *name) {
    const unsigned char *start = (const unsigned char *)name, *end = start + strlen(name);
    if (end - start < 2)
        return TRAIT_ENDS(*start, 0, 0, *start);
    return TRAIT_ENDS(start[0], start[1], end[-2], end[-1]);
}

static bool has_match(enum trait trait, const char *name, unsigned ends) {
    const struct trait_row *row = trait_rows[trait];
    while (row->pattern && !row_matches(row, name, ends))
        row++;
    return row->pattern;
}

bool trait_matches(enum trait trait, const char *name) {
    return has_match(trait, name, ends_of(name));
}

unsigned traits_of_callee(const char *name) {
    unsigned traits = 0, ends = ends_of(name);
    for (enum trait trait = 0; trait <= TRAIT_LAST_OF_CALLS; trait++)
        traits |= (unsigned)has_match(trait, name, ends) << trait;
    return traits;
}
