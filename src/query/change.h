/* A difference between two versions of an API, and the two sides that are being compared. */
#ifndef MCIDX_QUERY_CHANGE_H
#define MCIDX_QUERY_CHANGE_H

#include "query/api.h"
#include "query/meaning.h"
#include "query/subtype.h"

enum change_kind { CHANGE_REMOVED, CHANGE_CHANGED, CHANGE_ADDED };

struct change {
    const char *name; /* the import path */
    enum change_kind kind;
    const char *parameter; /* if it is about one */
    const char *detail;    /* such as "made keyword-only" */
    const char *old, *new; /* each may be NULL */
    enum verdict breaks;
    bool is_of_type; /* `old` and `new` are types, and NULL means no annotation */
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
    struct side old, new;
    struct changes changes;
    struct map compared; /* pairs of definitions, which are reported under one path only */
};

/* The two versions of one name. */
struct pair {
    const char *path;
    const struct symbol *old, *new;
    struct scope old_scope, new_scope;
};

void change_add(struct comparison *comparison, struct change change);

enum flow { FLOWS_IN, FLOWS_OUT, FLOWS_BOTH_WAYS };

/* Adds a change if the types differ in meaning. What flows in from users may only widen, and what
 * flows out to them may only narrow. `subject` is such as "return type". */
void change_add_type(struct comparison *comparison, const struct pair *pair, enum flow flow,
                     const char *subject, const char *parameter, const char *old, const char *new);

/* Adds the type parameters of both sides to their scopes, and a change if their bounds differ. */
struct pair change_enter_generic(struct comparison *comparison, const struct pair *pair,
                                 const char *old, const char *new);

#endif
