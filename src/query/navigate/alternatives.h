/* Uses that may reach a definition though their target is another, because a file imports one or
 * the other under one name, as for different platforms. */
#ifndef MCIDX_QUERY_NAVIGATE_ALTERNATIVES_H
#define MCIDX_QUERY_NAVIGATE_ALTERNATIVES_H

#include "semantic/symbols/occurrences.h"

/* Those whose uses have been given already, with or without the ones in their own module. */
struct searched_alternatives {
    struct map whole, elsewhere;
};

/* It also goes by the alternatives of the class and of the module that the definition is in. */
struct uses alternatives_uses(struct index *index, struct arena *arena,
                              const struct symbol *definition,
                              struct searched_alternatives *searched);

#endif
