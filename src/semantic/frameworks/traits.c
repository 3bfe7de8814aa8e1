#include "semantic/frameworks/traits.h"

#include "base/patterns.h"

bool trait_matches(enum trait trait, const char *name) {
    const struct trait_row *row = trait_rows[trait];
    while (row->pattern && !pattern_matches(row->pattern, name))
        row++;
    return row->pattern;
}

unsigned traits_of_callee(const char *name) {
    unsigned traits = 0;
    for (enum trait trait = 0; trait <= TRAIT_LAST_OF_CALLS; trait++)
        traits |= (unsigned)trait_matches(trait, name) << trait;
    return traits;
}
