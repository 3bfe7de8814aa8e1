/* What a type means, apart from how it is spelled: aliases are expanded, unions are sets, typing's
 * names for classes give way to the classes, and arguments that are Any are left off the end.
 * A normal form is a type again, and two that are not recursive are the same if their addresses
 * are. */
#ifndef MCIDX_SEMANTIC_TYPING_NORMAL_FORM_H
#define MCIDX_SEMANTIC_TYPING_NORMAL_FORM_H

#include "semantic/symbols/typing.h"

/* Start from {index}. All that it makes lives in the index. */
struct type_context {
    struct index *index;

    /* For the old side of a comparison: its normal forms are made in the terms of the new side,
     * `home`, where `rename` says what a class is called. */
    struct type_context *home;
    const char *(*rename)(void *context, const struct symbol *class);
    void *context;
    struct index *other; /* on either side, the other one's index */

    struct map known, normal_forms, aliases, alias_digests, sets; /* private to normal_form.c */
    struct map verdicts, union_indexes;                           /* private to subtype.c */
};

/* `type` must last as long as the index. A variable may have its bound as `inner`, and keeps it. */
const struct type *type_normalize(struct type_context *type_context, const struct type *type);

enum likeness {
    NORMAL_FORMS_SAME,
    NORMAL_FORMS_DIFFER,
    /* Or may. A normal form marks only where it recurs, so it need not show the difference. */
    NORMAL_FORMS_DIFFER_RECURSIVELY,
};

/* Compares two types, however far their recursive aliases are written out. The type contexts have
 * one home. */
enum likeness normal_form_compare(struct type_context *first, const struct type *a,
                                  struct type_context *second, const struct type *b);

/* The stubs give some of typing's names a class of their own, though Python does not. */
struct str normal_form_real_class(struct str name);

/* Argument number `position` of a named type, which is Any if it is left off. */
static inline const struct type *normal_form_argument(const struct type *type, size_t position) {
    return position < type->items.count ? type->items.items[position] : &type_any;
}

/* The members of a union, or else the type by itself. The list borrows `type`. */
static inline struct types normal_form_members(const struct type *const *type) {
    return (*type)->kind == TYPE_UNION ? (*type)->items
                                       : (struct types){(const struct type **)type, 1};
}

/* Maps whose key is the addresses of two things, either of which may be NULL. */
void *normal_form_recall(const struct map *map, const void *first, const void *second);
void normal_form_remember(struct map *map, struct arena *arena, const void *first,
                          const void *second, const void *value);

#endif
