/* Which of the records that could not be read bear on a verdict. */
#ifndef MCIDX_QUERY_FRESHNESS_UNREADABLE_H
#define MCIDX_QUERY_FRESHNESS_UNREADABLE_H

#include "semantic/symbols/filter.h"

/* What a verdict takes from the modules that it is about. */
enum reliance {
    RELY_ON_IMPORTS,      /* a module's source tells these as well as its record */
    RELY_ON_USES,         /* likewise, but what it imports matters too, at any distance */
    RELY_ON_DECLARATIONS, /* of the same modules, and only mypy's will do */
};

/* A record that does not even say what it is about bears on every verdict. */
struct cstr_vec unreadable_records(struct index *index, const struct filter *scope,
                                   enum reliance reliance);

#endif
