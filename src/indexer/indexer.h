/* Brings an index up to date with a cache and its sources. At every moment the index is the old one
 * or the new one, whole: changes are made aside, and then published in one step. */
#ifndef MCIDX_INDEXER_INDEXER_H
#define MCIDX_INDEXER_INDEXER_H

#include "indexer/plan/request.h"

struct build_result {
    size_t decoded;
    bool wrote;          /* false if nothing had changed */
    bool was_damaged;    /* so the index was built from nothing */
    bool cache_is_empty; /* the reason for a failure, if it is this */
};

/* Records that cannot be read are no failure: the index lists them. */
bool indexer_run(const struct build_request *request, struct build_result *result,
                 struct error *error);

#endif
