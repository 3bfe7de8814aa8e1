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

/* Why something counts as used. */
struct reason {
    const char *text;
    const char *path; /* from the root; NULL for the place of the definition itself */
    int line;
};

struct exposed {
    enum exposure exposure;
    struct reason reason;
};

struct hints {
    struct index *index;
    const struct outside *outside;
    struct keeping keeping;
    struct file_graph graph;
    struct exposed *exposed; /* by the nodes' numbers */
    struct reason reason;    /* the last that hints_because() was given */
    bool wants_places;       /* of uses, in that */
    struct map untold;       /* the names that stand anywhere in the code without a known meaning */

    /* Each of these leads to a struct reason. */
    struct map words; /* single names, which may mean anything that is so called */
    struct map named; /* the fullnames of what a dotted path leads to, or through */
    struct map of[MENTION_KIND_COUNT]; /* the other mentions, of all files */

    /* What the rest of this folder has worked out from them. */
    struct map lineages, collectors, namesakes, live_relatives, live_contracts;
};

struct hints hints_gather(struct index *index, struct outside *outside, struct keeping keeping);

/* If `holds`, these note why, for whoever asks next. They return `holds`. */
bool hints_because(struct hints *hints, bool holds, const char *text);
bool hints_have(struct hints *hints, const struct map *reasons, const char *key);

void hints_expose(struct hints *hints, const struct node *node, enum exposure exposure,
                  struct reason reason);

/* What `judge` says of a symbol. It is asked once, and its answer is kept in `verdicts`. */
bool hints_recall(struct hints *hints, struct map *verdicts, const struct symbol *symbol,
                  bool (*judge)(struct hints *hints, const struct symbol *symbol));

/* Whether some string, template or computed name may mean a definition that is so called. */
bool hints_mentions(struct hints *hints, const struct symbol *symbol);

/* Whether `keep` has a name, or one that it is under. */
bool hints_keeps(const struct hints *hints, const char *fullname);

/* Whether a name is within a `public` package. */
bool hints_is_public(const struct hints *hints, const char *fullname);

#endif
