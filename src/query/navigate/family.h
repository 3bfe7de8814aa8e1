/* A member's family: those of its name above and below it, and the uses that may reach it. */
#ifndef MCIDX_QUERY_NAVIGATE_FAMILY_H
#define MCIDX_QUERY_NAVIGATE_FAMILY_H

#include "semantic/symbols/members.h"
#include "semantic/symbols/occurrences.h"

/* Everything lives in the index's arena. */
struct family {
    struct index *index;
    const struct symbol *member, *class;
    struct symbols overridden; /* in the ancestors of its class, nearest first */
    struct symbols overrides;  /* in the descendants of its class */

    /* The members that a use may name and yet reach this one: what it hides in any inheritor, be
     * that in a base or beside a mixin, and each protocol's member of its name. */
    struct symbols stand_ins;

    struct symbols *inheritors; /* see family_inheritors() */
    struct map cut_off;         /* the descendants that are no inheritors */
    struct map namesakes;       /* by class; empty if each class is asked instead */
    struct map verdicts;        /* by class: whether an inheritor can be one */
};

/* What is no member, or has a mangled name, has no relatives. */
struct family family_of(struct index *index, const struct symbol *member);

/* Its class, and then the descendants that get the name from it. These two read all of them. */
struct symbols family_inheritors(const struct family *family);
struct symbols family_descendants(const struct family *family);

/* What each descendant that is no inheritor gets instead. */
struct symbols family_hiders(const struct family *family);

/* For one of its class's descendants, by the id of its binding. */
bool family_is_inherited_by(const struct family *family, int64_t descendant_id);

/* Whether an instance of some inheritor is a `class`: by descent or, for a protocol, by its
 * members. */
bool family_may_be(struct family *family, const struct symbol *class);

/* Whether a use of `stand_in` may run the member instead. One on a sibling class does not, nor one
 * that names the class, nor one through super() unless some MRO puts the member next. */
bool family_is_reached(struct family *family, const struct symbol *stand_in, const struct use *use);

/* A digest that two uses from one index share only if that says the same of both. */
uint64_t family_reach_of(const struct use *use);

/* __init__ and __new__, which a construction runs. */
bool family_is_constructor(const struct symbol *member);

/* Whether it is a member, and no other class in the index has one of its name. */
bool family_is_alone(struct index *index, const struct symbol *member);

/* Every definition of a name in the index, member or not. */
struct symbols family_namesakes(struct index *index, const char *name);

/* The members of the project's classes that fit a protocol, which has `member`. */
struct symbols family_implementations(struct index *index, const struct symbol *member);

#endif
