/* The classes above and below a class. */
#ifndef MCIDX_QUERY_NAVIGATE_HIERARCHY_H
#define MCIDX_QUERY_NAVIGATE_HIERARCHY_H

#include "query/names/position.h"
#include "semantic/symbols/filter.h"

struct relative {
    const char *fullname;
    const struct symbol *symbol; /* NULL if it is not in the index */
    struct position position;
    size_t depth;   /* the fewest steps from the class */
    bool is_listed; /* it passes the filter */
    bool leads_to_listed;
    bool is_drawn; /* for the caller */
    struct relatives {
        VEC_OF(struct relative *);
    } next; /* bases, or subclasses; synthetic classes are passed over */
};

/* Each list has the class itself, and then its relatives by depth. */
struct hierarchy {
    struct relatives ancestors, descendants;
    struct relatives
        implementers; /* empty unless it is a protocol; those inherit nothing from it */
    const char *local_inheritor_in; /* a function that has a descendant inside it, or NULL */
    bool is_satisfied_by_all;       /* a protocol without members, which gets no implementers */
};

struct hierarchy hierarchy_of(struct index *index, const struct symbol *class,
                              const struct filter *filter);

#endif
