/* Turns mypy's types into the type tree, and notes on the way what they name and why they hold
 * Any. */
#ifndef MCIDX_INDEXER_ROWS_TRANSLATE_H
#define MCIDX_INDEXER_ROWS_TRANSLATE_H

#include "base/buf.h"
#include "cache/model/model.h"
#include "semantic/types/type.h"

/* Zeroed, it is ready. Release `arena` at the end. */
struct translator {
    struct arena arena;    /* holds the trees until translator_clear() */
    VEC(struct str) named; /* classes and aliases, with repeats */
    unsigned any_causes;
    bool omits_values; /* a literal stands as its class */
};

void translator_clear(struct translator *translator);

/* NULL is Any. */
const struct type *translate(struct translator *translator, const struct mypy_type *type);

/* A part of a callable type, with its type guard or its unpacked keywords. */
const struct type *translate_return(struct translator *translator,
                                    const struct mypy_type *callable);
const struct type *translate_parameter(struct translator *translator,
                                       const struct mypy_type *callable, size_t position);

/* A tuple type by its items, even if it is a named tuple's. */
const struct type *translate_tuple_items(struct translator *translator,
                                         const struct mypy_type *tuple);

/* Leaves out the variable by which mypy types typing.Self. */
struct type_parameters translate_variables(struct translator *translator,
                                           struct mypy_types variables);

struct type_parameter translate_bound(struct translator *translator, const struct mypy_type *bound,
                                      struct mypy_types constraints);

/* A parameter as a function or a callable type lists it, without its type. */
struct type_field translate_argument(struct int_list kinds, struct str_list names, size_t position);

static inline const struct mypy_type *mypy_type_at(struct mypy_types list, size_t position) {
    return position < list.count ? list.items[position] : NULL;
}

static inline bool mypy_type_is(const struct mypy_type *type, enum object_class class) {
    return type && type->head.class == class;
}

#endif
