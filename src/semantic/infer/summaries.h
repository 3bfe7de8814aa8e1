/* What the functions of checked modules are seen to return, worked out once for all their callers.
 *
 * A summary follows from the project alone, so it does not matter which file or thread made it. */
#ifndef MCIDX_SEMANTIC_INFER_SUMMARIES_H
#define MCIDX_SEMANTIC_INFER_SUMMARIES_H

#include "semantic/infer/asks.h"
#include "semantic/symbols/index.h"

#include <uv.h>

struct summary {
    int64_t key;
    const char *type; /* as text; NULL if it names something that only a source has */
    struct ask_keys asks;
    bool is_stored;
};

/* Which of the index's summaries still hold, by their packed asks. Zeroed, none does. */
struct summary_judge {
    bool (*holds)(const void *context, struct str asks);
    const void *context;
};

/* Any thread may find and add. */
struct summaries {
    uv_mutex_t mutex;
    struct arena arena;
    struct map by_key;
    VEC(const struct summary *) all;
    struct summary_judge judge;
};

void summaries_init(struct summaries *summaries, struct summary_judge judge);
void summaries_release(struct summaries *summaries);

/* NULL if there is none yet. */
const struct summary *summaries_find(struct summaries *summaries, struct db *db, int64_t key);

/* Keeps a copy, unless another thread was quicker. */
const struct summary *summaries_add(struct summaries *summaries, struct summary summary);

/* Writes the new ones. No other thread may be at work. */
void summaries_store(struct summaries *summaries, struct db *db);

#endif
