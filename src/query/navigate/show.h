/* What a definition is: how a stub would write it, and what it contains. */
#ifndef MCIDX_QUERY_NAVIGATE_SHOW_H
#define MCIDX_QUERY_NAVIGATE_SHOW_H

#include "query/names/position.h"

/* Texts are NULL where there is nothing to say. */
struct shown_member {
    const char *name;
    const char *fullname; /* the definition's, or where an import leads */
    const char *kind, *type;
    const char *seen_as;        /* see stub_seen_as() */
    const struct symbol *owner; /* the class or module whose table has it */
    int line;
    struct cstr_vec stub;
};

struct shown_members {
    VEC_OF(struct shown_member);
};

struct shown {
    const struct symbol *definition;
    struct position position;
    const char *import_as, *doc, *seen_as, *value, *deprecation;
    struct cstr_vec decorators, signatures, bases;
    struct cstr_vec stub;         /* its own lines; a module has none */
    struct shown_members members; /* by owner; then imports; then as in the source */
};

enum { SHOW_INDENT = 4 }; /* of a class's members, whose lines leave room for it */

struct show_request {
    bool adds_inherited;
    size_t width; /* for the lines of stubs */
};

struct shown show_definition(struct index *index, const struct symbol *definition,
                             struct show_request request);

#endif
