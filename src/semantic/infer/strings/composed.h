/* What is known of a string that the code puts together, as a pattern: "visit_*" for
 * "visit_" + kind, f"visit_{kind}", "visit_%s" % kind and "visit_{}".format(kind). */
#ifndef MCIDX_SEMANTIC_INFER_STRINGS_COMPOSED_H
#define MCIDX_SEMANTIC_INFER_STRINGS_COMPOSED_H

#include "semantic/infer/infer.h"

/* A variable that is one item of a collection, in the body of `for name in among` or of `if name in
 * among`. */
struct choice {
    struct str name;
    const struct syntax *among; /* NULL once the variable is assigned */
    struct str item;            /* the one that is being tried */
    bool is_handed_on;
    struct choice *outer;
};

struct composer {
    struct arena *arena;
    const struct infer_source *source;
    /* The pattern that each name has been given: in the function in hand, and outside any. */
    struct map *locals, globals;
    struct choice *choices; /* the innermost */
};

/* "*" if nothing is known. */
const char *composed_pattern(const struct composer *composer, const struct syntax *node);

/* A pattern for each string that a variable in the node is chosen among, or else the only one. */
struct cstr_vec composed_patterns(const struct composer *composer, const struct syntax *node);

/* The choice that a NAME is, and the collection that it is an item of; or NULL. */
struct choice *composed_choice(const struct composer *composer, const struct syntax *node);
const struct syntax *composed_among(const struct composer *composer, const struct syntax *node);

/* Whether a node puts a string together in one of those ways. */
bool composed_is(const struct syntax *node);

/* Notes that a name is given `value`, which is NULL if it is not plain what the name gets. */
void composed_note(struct composer *composer, struct str name, const struct syntax *value);

/* The source's __package__. */
struct str composed_package(const struct infer_source *source);

/* Whether a string has no small letters, since it comes from upper(). */
bool composed_is_in_capitals(const struct composer *composer, const struct syntax *node);

#endif
