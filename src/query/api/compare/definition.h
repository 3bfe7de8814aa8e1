/* Compares two versions of a definition of any kind, as its users meet it. */
#ifndef MCIDX_QUERY_API_COMPARE_DEFINITION_H
#define MCIDX_QUERY_API_COMPARE_DEFINITION_H

#include "query/api/compare/comparison.h"

/* Both of the pair's definitions are there. */
void definition_compare(struct comparison *comparison, const struct pair *pair);

/* A change, still to be judged, for a name that only one side has. `pair` may have no definition.
 */
struct change definition_presence(struct comparison *comparison, const struct pair *pair,
                                  enum change_kind kind);

/* Each side's definition as a user of the pair's class meets it, as far as both sides know. */
struct member definition_old_view(struct comparison *comparison, const struct pair *pair);
struct member definition_new_view(struct comparison *comparison, const struct pair *pair);

#endif
