/* The classes above and below a class. */
#ifndef MCIDX_NAVIGATE_HIERARCHY_H
#define MCIDX_NAVIGATE_HIERARCHY_H

#include "lookup/filter.h"

struct relative {
    const char *fullname;
    const struct symbol *symbol; /* NULL if it is not in the index */
    size_t depth;                /* the fewest steps from the class */
    bool is_listed;              /* it passes the filter */
    bool leads_to_listed;
    bool is_drawn; /* for the caller */
    struct relatives {
        VEC_OF(struct relative *);
    } next; /* bases, or subclasses; synthetic classes are passed over */
};

/* These return the class itself, and then its relatives by depth. */
struct relatives hierarchy_ancestors(struct index *index, const struct symbol *class,
                                     const struct filter *filter);
struct relatives hierarchy_descendants(struct index *index, const struct symbol *class,
                                       const struct filter *filter);

#endif
