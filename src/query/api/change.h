/* A difference between two versions of an API: what it is, how sure it is to break, and whom. */
#ifndef MCIDX_QUERY_API_CHANGE_H
#define MCIDX_QUERY_API_CHANGE_H

#include "semantic/typing/subtype.h"

enum change_kind { CHANGE_CHANGED, CHANGE_REMOVED, CHANGE_ADDED };

/* Which uses of the old definition a change concerns, subclasses aside. */
enum touch {
    TOUCHES_NOTHING,
    TOUCHES_PATH, /* those by the import path `name`; the definition may live on under another */
    TOUCHES_ANY_USE,
    TOUCHES_WRITES,
    TOUCHES_CLASS_READS, /* those on the class, and not on an instance */
    TOUCHES_CALLS,
    /* Calls that do this with `parameter`. */
    TOUCHES_PASSING,
    TOUCHES_BY_POSITION,
    TOUCHES_BY_KEYWORD,
    TOUCHES_OMITTING,
    TOUCHES_UNFIT, /* calls that fit none of `overloads` */
    /* From here on, code that does this with an instance of the class. */
    TOUCHES_HASHING,
    TOUCHES_UNPACKING,
    TOUCHES_KEY, /* reads or gives `key` */
    TOUCHES_KEY_WRITES,
    TOUCHES_KEY_OMITTED,
};

/* A parameter, as calls of the old version pass it. For one that is inserted, that is the first
 * which it pushes back. */
struct changed_parameter {
    const char *label;           /* NULL unless the change is about a parameter */
    const struct type *callable; /* what old calls are matched with, without `self` */
    size_t position;             /* among the fields of `callable` */
    const struct type *taken;    /* the normal form of its new type, if that is what changed */
};

/* An alias, a private class or a module that several changes go back to. */
struct cause {
    const char *name;
    const char *detail; /* NULL if it is what each of the changes says */
    const char *older, *newer;
    size_t number, count; /* its own, from 1; and of its changes */
};

/* A line of a project that a change touches. */
struct change_place {
    const char *path; /* relative to the project's root */
    int line;
    bool is_certain;
};

struct change {
    const char *detail;        /* such as "made keyword-only" */
    const char *older, *newer; /* each may be NULL */
    enum verdict breaks;
    enum touch touch;
    bool binds_subclasses; /* they, or their overrides, may have to change too */
    bool is_of_type;       /* `older` and `newer` are types, and NULL means no annotation */
    enum change_kind kind;
    struct changed_parameter parameter;
    struct types overloads; /* the new ones, as callables */
    const char *key;        /* of a TypedDict */
    struct cause *cause;    /* or NULL */

    const char *name;       /* the import path */
    const char *definition; /* its fullname: the old one, if there is one. May be NULL */
    /* Each is in its own side's index, and NULL if that has none. A key has its TypedDict here. */
    const struct symbol *older_symbol, *newer_symbol;
    const struct symbol *owner; /* the old class that it is a member of, perhaps by inheritance */
    bool is_of_constructor;     /* so the calls that it touches are those of `owner` */
    bool is_private;            /* so it may have moved between classes that no user names */
    size_t number;              /* keeps the order in which they were found */

    VEC(struct change_place)
    places; /* none unless query/checks/upgrade/used.h has looked for them */
};

struct changes {
    VEC_OF(struct change);
};

#endif
