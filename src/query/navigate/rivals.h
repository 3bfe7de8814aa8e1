/* Uses that may reach a definition though their target is another, because a file imports one or
 * the other under one name, as for different platforms. */
#ifndef MCIDX_QUERY_NAVIGATE_RIVALS_H
#define MCIDX_QUERY_NAVIGATE_RIVALS_H

#include "semantic/symbols/occurrences.h"

/* Those whose uses have been given already, with or without the ones in their own module. */
struct searched_rivals {
    struct map whole, elsewhere;
};

/* It also goes by the rivals of the class and of the module that the definition is in. */
struct uses rivals_uses(struct index *index, const struct symbol *definition,
                        struct searched_rivals *searched);

#endif
