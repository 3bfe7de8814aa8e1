/* Reads a dotted name as Python would: through modules, links, aliases, classes and the MRO. */
#ifndef MCIDX_SEMANTIC_SYMBOLS_RESOLVE_H
#define MCIDX_SEMANTIC_SYMBOLS_RESOLVE_H

#include "semantic/symbols/index.h"

enum resolve_status { RESOLVE_NOT_FOUND, RESOLVE_DANGLING, RESOLVE_RESOLVED };

struct hop {
    const char *name; /* where the step leads */
    const char *via;  /* "cross_ref", "alias" or "inherited" */
};

struct hops {
    VEC_OF(struct hop);
};

struct resolution {
    const char *name;
    enum resolve_status status;
    const struct symbol *definition; /* NULL unless it resolved */
    const struct symbol *also;       /* the submodule that the definition hides */
    struct hops hops;
    bool is_loop; /* it dangles because its links go round */

    /* If it was not found: the last thing that was, if any, and the rest of the name. */
    const struct symbol *reached;
    const char *rest;
};

/* `name` is a plain dotted name. */
struct resolution resolve(struct index *index, const char *name);

/* The definition behind a symbol: past its links and, if asked, past aliases that only rename a
 * class. NULL if the way leads out of the index. */
const struct symbol *resolve_links(struct index *index, const struct symbol *symbol);
const struct symbol *resolve_links_and_aliases(struct index *index, const struct symbol *symbol);

/* The class or alias that a name in a type or an MRO means. It is never a module. */
const struct symbol *resolve_type_str(struct index *index, struct str fullname);

static inline const struct symbol *resolve_type_name(struct index *index, const char *fullname) {
    return resolve_type_str(index, str_from(fullname));
}

/* The definition or module that a cross_ref to `target` means, or NULL. */
const struct symbol *resolve_link_target(struct index *index, const char *target);

/* The entry that a class has or inherits, or NULL. */
const struct symbol *resolve_member(struct index *index, const struct symbol *class,
                                    const char *name);

#endif
