/* An entry of the cache on its way into the index, or out of it. */
#ifndef MCIDX_INDEXER_PLAN_CANDIDATE_H
#define MCIDX_INDEXER_PLAN_CANDIDATE_H

#include "cache/reader.h"
#include "indexer/plan/ledger.h"
#include "indexer/rows/rows.h"

struct candidate {
    struct ledger_entry now;
    const struct ledger_entry *before; /* NULL if the index has not met it */
    const struct entry *entry;         /* NULL if its store is unchanged, and so was not listed */
    struct meta_rows *meta_rows;       /* NULL until it has been described in this run */
    int shortage;                      /* an errno value, if we lacked the means to read it */
};

struct candidates {
    VEC_OF(struct candidate *);
};

/* Known facts carry over unless a record changed. */
struct candidate *candidate_from_entry(struct arena *arena, const struct entry *entry,
                                       const struct ledger *ledger);
struct candidate *candidate_from_ledger(struct arena *arena, const struct ledger_entry *before);

/* Whether the ledger lacks its facts, or has others. */
bool candidate_has_changed(const struct candidate *candidate);

/* Whether it failed for a cause that may go away while its records stay as they are. */
bool candidate_needs_retry(const struct candidate *candidate);

/* Whether its module, source and stamps are yet to be read. */
bool candidate_is_unknown(const struct candidate *candidate);

/* Reads its facts and meta rows into `arena`: from the meta, or else from the data. Any problem
 * with a record becomes one of the facts. */
void candidate_describe(struct candidate *candidate, struct reader *reader, struct arena *arena);

/* Notes that its data record could not be used, with the error that `reader` or the rows gave. */
void candidate_reject(struct candidate *candidate, int read_errno, const char *problem);

/* Whether the index lacks, or has old, rows from its data or from its meta. */
bool candidate_needs_data(const struct candidate *candidate);
bool candidate_needs_meta(const struct candidate *candidate);

#endif
