/* One thing that refers to a definition, and what is asked of a search for them. */
#ifndef MCIDX_QUERY_NAVIGATE_REFERENCE_H
#define MCIDX_QUERY_NAVIGATE_REFERENCE_H

#include "project/outside/outside.h"
#include "query/names/position.h"
#include "semantic/symbols/filter.h"
#include "semantic/symbols/occurrences.h"

enum relation {
    RELATION_IMPORTS,
    RELATION_INHERITS,
    RELATION_IMPLEMENTS,
    RELATION_OVERRIDES,
    RELATION_OVERRIDDEN,
    RELATION_ACCEPTS,
    RELATION_RETURNS,
    RELATION_HOLDS,
    RELATION_ALIASES,
    RELATION_USES,
    RELATION_MENTIONS,
    RELATION_COUNT,
};

struct refs_question {
    struct symbols definitions;
    unsigned relations;  /* a bit for each enum relation */
    unsigned roles;      /* a bit for each enum use_role; 0 for all but definitions and imports */
    bool is_transitive;  /* go on to the uses of each function that has a use */
    size_t most_depth;   /* for that; 0 for no limit */
    const char *keyword; /* list only the arguments of this name; or NULL */
    struct filter filter;
    const struct outside *outside; /* for mentions; may be NULL */
};

struct reference {
    enum relation relation;
    unsigned depth; /* from 1 */
    const char *from;
    const struct symbol *symbol; /* `from`; NULL if the index lacks it */
    const struct module *module;
    const char *target; /* the definition, or a function on the way to it */
    const char *via;    /* the other name that it goes by there, or NULL */
    struct position position;
    bool is_possible; /* only the name is the same, since its meaning cannot be told */
    bool is_likely;   /* it is that, and no other class has a member of the name */

    /* The rest is for a name in a file. Format 1 stored no places, so its uses have no `file`. */
    bool is_argument; /* a keyword in a call, which has a reference of its own */
    struct use use;   /* as it is stored, but without a target if it is only possible */
    const char *text; /* of its line; NULL if the file is no longer what was read */
};

struct references {
    VEC_OF(struct reference);
};

/* All that an occurrence tells of a reference. */
struct reference reference_at(struct index *index, const struct use *use);

#endif
