/* The two sides of a diff while they are compared, and the list of what is found. */
#ifndef MCIDX_QUERY_API_COMPARE_COMPARISON_H
#define MCIDX_QUERY_API_COMPARE_COMPARISON_H

#include "query/api/api.h"
#include "query/api/change.h"
#include "semantic/typing/member.h"

struct side {
    struct index *index;
    struct api api;
    struct type_context type_context;
    struct map reached; /* the normal forms that users meet on this side */
};

/* The two versions of one name. */
struct pair {
    const char *path;
    const struct symbol *older, *newer; /* either may be NULL */
    const struct pair *class;           /* of which it is a member; or NULL */
    /* These give the type variables of both sides the same normal forms. */
    struct substitution older_scope, newer_scope;
    bool is_constructor;
    bool is_implemented;   /* users write their own, as for a protocol or an abstract method */
    bool is_guessed;       /* something in between may change it, so no break is certain */
    bool uses_all_details; /* also those that only one side has */
    struct cause *cause;   /* of all that is found in it; or NULL */
};

/* Changes live in the new index's arena, and point into the old one's too. */
struct comparison {
    struct side older, newer;
    struct arena *arena;
    bool is_of_library; /* the new side is a project that only uses the package */
    struct changes changes;
    struct map compared;     /* pairs of definitions, which are reported under one path only */
    struct map causes;       /* by what they say */
    struct map alias_causes; /* by the old alias */
    struct map successors;   /* by the old class */
    struct map predecessors; /* from the fullname of a new class to the old one */
    VEC(struct pair) private_classes; /* those that users meet though they cannot import them */
};

/* Fills in all that `pair` says of a change, and adds it. */
void comparison_add(struct comparison *comparison, const struct pair *pair, struct change change);

/* The one cause that says this. */
struct cause *comparison_cause(struct comparison *comparison, struct cause cause);

/* Whether a pair of definitions comes up for the first time. */
bool comparison_is_first(struct comparison *comparison, const struct pair *pair);

/* Whether both sides had the source of a definition when they were indexed. */
bool comparison_has_sources(const struct comparison *comparison, const struct symbol *older,
                            const struct symbol *newer);

/* Whether both sides have what format 1 did not store. */
bool comparison_has_details(const struct comparison *comparison);

/* The new index's definition for an old class, wherever it has moved; or NULL. */
const struct symbol *comparison_successor(struct comparison *comparison,
                                          const struct symbol *class);

/* Whether a definition is the package's own, and has no place in its API. */
bool side_hides(const struct side *side, const struct symbol *definition);

/* `comparison` must not move afterwards. */
void comparison_init(struct comparison *comparison, struct index *older, struct index *newer,
                     const char *package, bool has_private);

#endif
