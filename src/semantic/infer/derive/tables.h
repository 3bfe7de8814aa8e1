/* The tables of values that a test is run with, as in @parametrize("a, b", rows). */
#ifndef MCIDX_SEMANTIC_INFER_DERIVE_TABLES_H
#define MCIDX_SEMANTIC_INFER_DERIVE_TABLES_H

#include "semantic/infer/names/scope.h"

struct column {
    const struct syntax *decorator; /* NULL if no table has the name */
    struct scope *scope;            /* that the decorator stands in */
    size_t position;
    bool is_alone; /* so a row is the value itself */
};

/* Among the decorators of a function's scope, and of the classes around it. */
struct column table_column(struct job *job, const struct scope *scope, struct str name);

/* Whether the values go to fixtures, which give the test what they like. */
bool table_is_indirect(const struct syntax *decorator);

/* The union of a column's values. */
const struct type *table_type(struct job *job, struct column column);

/* The same values as a TUPLE, with the whole row for one that is not written out. NULL if the rows
 * are not. */
const struct syntax *table_values(struct job *job, struct column column);

#endif
