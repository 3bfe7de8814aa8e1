/* Works out which files must be read again because others have changed. */
#ifndef MCIDX_INDEXER_SOURCES_INVALIDATION_H
#define MCIDX_INDEXER_SOURCES_INVALIDATION_H

#include "indexer/sources/offers.h"

enum { FILTER_SIZE = 4096 };

/* Zeroed, nothing has changed. */
struct invalidation {
    struct offers before, after; /* of the files that changed */
    VEC(uint32_t) keys;          /* any others that may have new answers */
    bool filter[FILTER_SIZE];    /* by the low bits of all keys, to spare most searches */
};

/* Notes the offers that are stored for a module. */
void invalidation_add_stored(struct arena *arena, struct offers *offers, struct db *db,
                             int64_t module_id);

/* Notes that a module of a library has come. */
void invalidation_add_library(struct arena *arena, struct invalidation *invalidation,
                              const char *module);

struct row_ids {
    VEC_OF(int64_t);
};

/* The modules that asked for something whose answer may now be another. */
struct row_ids invalidation_reach(struct arena *arena, struct invalidation *invalidation,
                                  struct db *db);

/* After that: whether a struct invalidation leaves all of some packed asks as they were. */
bool invalidation_spares(const void *invalidation, struct str asks);

/* Deletes the stored summaries that it does not spare. */
void invalidation_drop_summaries(const struct invalidation *invalidation, struct db *db);

#endif
