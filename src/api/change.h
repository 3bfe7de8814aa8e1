/* A difference between two versions of an API, and the two sides that are being compared. */
#ifndef MCIDX_API_CHANGE_H
#define MCIDX_API_CHANGE_H

#include "api/api.h"
#include "meaning/meaning.h"
#include "meaning/subtype.h"

enum change_kind { CHANGE_REMOVED, CHANGE_CHANGED, CHANGE_ADDED };

struct change {
    const char *name; /* the import path */
    enum change_kind kind;
    const char *parameter;     /* if it is about one */
    const char *detail;        /* such as "made keyword-only" */
    const char *older, *newer; /* each may be NULL */
    enum verdict breaks;
    bool is_of_type; /* `older` and `newer` are types, and NULL means no annotation */
    size_t number;   /* keeps the order in which they were found */
};

struct changes {
    VEC_OF(struct change);
};

struct side {
    struct index *index;
    struct api api;
    struct interpreter interpreter;
};

/* Changes live in the new index's arena, and point into the old one's too. */
struct comparison {
    struct side older, newer;
    struct changes changes;
    struct map compared; /* pairs of definitions, which are reported under one path only */
};

/* The two versions of one name. */
struct pair {
    const char *path;
    const struct symbol *older, *newer;
    struct scope older_scope, newer_scope;
};

void change_add(struct comparison *comparison, struct change change);

enum flow { FLOWS_IN, FLOWS_OUT, FLOWS_BOTH_WAYS };

/* Adds a change if the types differ in meaning. What flows in from users may only widen, and what
 * flows out to them may only narrow. `subject` is such as "return type". */
void change_add_type(struct comparison *comparison, const struct pair *pair, enum flow flow,
                     const char *subject, const char *parameter, const char *older,
                     const char *newer);

/* Adds the type parameters of both sides to their scopes, and a change if their bounds differ. */
struct pair change_enter_generic(struct comparison *comparison, const struct pair *pair,
                                 const char *older, const char *newer);

#endif
