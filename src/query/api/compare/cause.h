/* Traces a change in a type back to an alias or a vanished class that the type only names. */
#ifndef MCIDX_QUERY_API_COMPARE_CAUSE_H
#define MCIDX_QUERY_API_COMPARE_CAUSE_H

#include "query/api/compare/comparison.h"

/* The types differ in normal form. NULL if the change is in what is written here. */
struct cause *cause_of_types(struct comparison *comparison, const struct pair *pair,
                             const struct type *older, const struct type *newer);

/* What changed in an alias, or in one that it names. NULL if nothing did. */
struct cause *cause_of_aliases(struct comparison *comparison, const struct symbol *older,
                               const struct symbol *newer);

#endif
