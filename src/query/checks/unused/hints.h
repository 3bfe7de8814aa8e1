/* All that a project says of its code, other than by the uses in it: names in strings and in other
 * files, conventions, and mcidx.ini. Everything lives in the index's arena. */
#ifndef MCIDX_QUERY_CHECKS_UNUSED_HINTS_H
#define MCIDX_QUERY_CHECKS_UNUSED_HINTS_H

#include "project/outside/outside.h"
#include "query/checks/unused/conventions.h"

struct keeping {
    struct cstr_vec patterns; /* `keep`, for full names */
    struct cstr_vec packages; /* `public` */
};

struct hints {
    struct index *index;
    const struct outside *outside;
    struct keeping keeping;
    struct loads loads;
    enum exposure *exposures; /* by the nodes' numbers */

    struct map words;     /* single names, which may mean anything that is so called */
    struct map untold;    /* the names that stand anywhere in the code without a known meaning */
    struct map named;     /* the fullnames of what a dotted path leads to, or through */
    struct map opened;    /* those of modules and classes whose members are looked up by any name */
    struct map collected; /* those of classes that are asked for their subclasses; "*" for any */
    struct map dumped;    /* likewise, for their __dict__ */
    struct map disguised; /* those of classes whose instances are passed off as another type */
    struct map assumed;   /* those of classes that a value of unknown type is taken to be */
    struct map prefixes, suffixes; /* of computed names */

    /* What the rest of this folder has worked out from them. */
    struct map lineages, collectors, namesakes, live_relatives, live_contracts;
};

struct hints hints_gather(struct index *index, const struct outside *outside,
                          struct keeping keeping);

/* What `judge` says of a symbol. It is asked once, and its answer is kept in `verdicts`. */
bool hints_recall(struct hints *hints, struct map *verdicts, const struct symbol *symbol,
                  bool (*judge)(struct hints *hints, const struct symbol *symbol));

/* Whether some string, template or computed name may mean a definition that is so called. */
bool hints_mentions(const struct hints *hints, const struct symbol *symbol);

/* Whether `keep` has a name, or one that it is under. */
bool hints_keeps(const struct hints *hints, const char *fullname);

/* Whether a name is within a `public` package. */
bool hints_is_public(const struct hints *hints, const char *fullname);

#endif
