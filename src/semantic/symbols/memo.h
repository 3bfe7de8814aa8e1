/* What has been worked out about one symbol, so that nothing is read or parsed twice. */
#ifndef MCIDX_SEMANTIC_SYMBOLS_MEMO_H
#define MCIDX_SEMANTIC_SYMBOLS_MEMO_H

#include "semantic/symbols/index.h"
#include "semantic/types/type.h"

struct memo {
    const struct declaration *declaration;
    struct types callables;
    struct table_memo *table;
    struct class_memo *class;
    int64_t only_base; /* a term, for a class that has come as a descendant and has one base */
    bool knows_only_base;
};

struct table_memo {
    struct symbols entries;
    struct map by_name;
};

struct class_memo {
    struct cstr_vec ancestors;

    struct map ancestor_names;
    struct symbols ancestry; /* empty until it is asked for */
    struct map as_ancestor;  /* from an ancestor to the type that the class is of it */
    const struct type_parameters *type_parameters;

    struct heirs *heirs;        /* NULL until they are asked for */
    struct symbols descendants; /* empty until then */
};

struct class_memo *memo_of_class(struct index *index, const struct symbol *class);

/* What a map holds for a name that was looked for and is not there. */
static inline void *memo_absent(struct index *index) {
    return index;
}

/* Keeps the result of a look-up, which may be NULL. */
void memo_keep(struct index *index, struct map *map, struct str name, const void *found);

#endif
