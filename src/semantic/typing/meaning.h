/* What a type means, apart from how it is spelled: aliases are expanded, unions are sets, typing's
 * names for classes give way to the classes, and arguments that are Any are left off the end.
 * A meaning is a type again, and two that are not recursive are the same if their addresses are. */
#ifndef MCIDX_SEMANTIC_TYPING_MEANING_H
#define MCIDX_SEMANTIC_TYPING_MEANING_H

#include "semantic/symbols/typing.h"

/* Start from {index}. All that it makes lives in the index. */
struct interpreter {
    struct index *index;

    /* For the old side of a comparison: its meanings are made in the terms of the new side, `home`,
     * where `rename` says what a class is called. */
    struct interpreter *home;
    const char *(*rename)(void *context, const struct symbol *class);
    void *context;
    struct index *other; /* on either side, the other one's index */

    struct map known, meanings, aliases, nests, sets; /* private to meaning.c */
    struct map verdicts, sieves;                      /* private to subtype.c */
};

/* `type` must last as long as the index. A variable may have its bound as `inner`, and keeps it. */
const struct type *meaning_of(struct interpreter *interpreter, const struct type *type);

enum likeness {
    MEANINGS_SAME,
    MEANINGS_DIFFER,
    /* Or may. A meaning marks only where it recurs, so it need not show the difference. */
    MEANINGS_DIFFER_RECURSIVELY,
};

/* Compares two types, however far their recursive aliases are written out. The interpreters have
 * one home. */
enum likeness meaning_compare(struct interpreter *first, const struct type *a,
                              struct interpreter *second, const struct type *b);

/* The stubs give some of typing's names a class of their own, though Python does not. */
struct str meaning_real_class(struct str name);

/* Argument number `position` of a named type, which is Any if it is left off. */
static inline const struct type *meaning_argument(const struct type *type, size_t position) {
    return position < type->items.count ? type->items.items[position] : &type_any;
}

/* The members of a union, or else the type by itself. The list borrows `type`. */
static inline struct types meaning_members(const struct type *const *type) {
    return (*type)->kind == TYPE_UNION ? (*type)->items
                                       : (struct types){(const struct type **)type, 1};
}

/* Maps whose key is the addresses of two things, either of which may be NULL. */
void *meaning_recall(const struct map *map, const void *first, const void *second);
void meaning_remember(struct map *map, struct arena *arena, const void *first, const void *second,
                      const void *value);

#endif
