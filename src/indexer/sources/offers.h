/* What a project file offers to the inference of others: for each key of semantic/infer/asks.h that
 * it bears on, a digest of all that the answer may take from it. */
#ifndef MCIDX_INDEXER_SOURCES_OFFERS_H
#define MCIDX_INDEXER_SOURCES_OFFERS_H

#include "indexer/sources/outdated.h"
#include "project/layout.h"

/* Each has its key in the upper half. */
struct offers {
    VEC_OF(uint64_t);
};

static inline uint32_t offer_key(uint64_t offer) {
    return (uint32_t)(offer >> 32);
}

/* These append. The first is for the file's being there, and its source, which may be NULL. */
void offers_of_file(struct arena *arena, struct offers *offers, const struct layout_file *file,
                    const struct syntax_tree *tree);

/* The entries of its record, as they are once `marks`, unless NULL, have replaced those in the db.
 */
void offers_of_record(struct arena *arena, struct offers *offers, struct index *index,
                      int64_t module_id, const struct mark_rows *marks);

/* As the table `dependence` holds them. */
void offers_unpack(struct arena *arena, struct offers *offers, struct str bytes);

#endif
