#include "semantic/frameworks/traits.h"

#include "base/patterns.h"

/* Each callee's name meets hundreds of rows, and a letter at either end settles nearly all. */
static bool row_matches(const struct trait_row *row, struct str name) {
    return (!row->first || (name.len && row->first == name.data[0])) &&
           (!row->last || (name.len && row->last == name.data[name.len - 1])) &&
           pattern_matches(row->pattern, name.data);
}

bool trait_matches(enum trait trait, const char *name) {
    const struct trait_row *row = trait_rows[trait];
    struct str text = str_from(name);
    while (row->pattern && !row_matches(row, text))
        row++;
    return row->pattern;
}

unsigned traits_of_callee(const char *name) {
    unsigned traits = 0;
    for (enum trait trait = 0; trait <= TRAIT_LAST_OF_CALLS; trait++)
        traits |= (unsigned)trait_matches(trait, name) << trait;
    return traits;
}
