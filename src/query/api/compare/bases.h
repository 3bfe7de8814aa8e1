/* Compares what two versions of a class inherit from. */
#ifndef MCIDX_QUERY_API_COMPARE_BASES_H
#define MCIDX_QUERY_API_COMPARE_BASES_H

#include "query/api/compare/comparison.h"

struct pairs {
    VEC_OF(struct pair);
};

/* Returns the nearest bases that users can name and that both versions have. What the class only
 * inherits from one of those is reported there, or is another library's affair. */
struct pairs bases_compare(struct comparison *comparison, const struct pair *class);

#endif
