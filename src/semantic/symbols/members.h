/* What a class contains, with all that it inherits. */
#ifndef MCIDX_SEMANTIC_SYMBOLS_MEMBERS_H
#define MCIDX_SEMANTIC_SYMBOLS_MEMBERS_H

#include "semantic/symbols/index.h"

/* A class and those of its ancestors that are in the index, in the order of the MRO. */
struct symbols members_ancestry(struct index *index, const struct symbol *class);

/* A descendant that has not been read. A class may have thousands, of which a search needs few. */
struct heir {
    int64_t id;
    const char *fullname;
};

struct heirs {
    VEC_OF(struct heir);
};

/* The classes that inherit from a class, however far down. */
struct heirs members_heirs(struct index *index, const struct symbol *class);

/* Some of those, and all of them, as symbols in the order of their names. */
struct symbols members_read_heirs(struct index *index, struct heirs heirs);
struct symbols members_descendants(struct index *index, const struct symbol *class);

/* The base of one of those, if it has just one. That is quicker than its ancestry, which is then
 * itself and all of the base's. */
const struct symbol *members_only_base(struct index *index, const struct symbol *descendant);

/* The protocols whose own tables have a name. */
struct symbols members_protocols_with(struct index *index, const char *name);

/* A class's own entries and then, ancestor by ancestor, those that it inherits. `object`'s are left
 * out, and so is all that is synthetic. */
struct symbols members_with_inherited(struct index *index, const struct symbol *class);

/* The fields of `class C(NamedTuple(...))` are in a base that mypy made up, but are real. */
bool member_is_unnamed_field(const struct symbol *entry);

#endif
