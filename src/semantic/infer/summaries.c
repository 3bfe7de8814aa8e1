#include "semantic/infer/summaries.h"

#include "base/memory.h"
#include "sql.h"
#include "store/inserter.h"

#include <stdlib.h>

void summaries_init(struct summaries *summaries, struct summary_judge judge) {
    *summaries = (struct summaries){.judge = judge};
    if (uv_mutex_init(&summaries->mutex))
        memory_exhausted();
}

void summaries_release(struct summaries *summaries) {
    uv_mutex_destroy(&summaries->mutex);
    arena_release(&summaries->arena);
}

const struct summary *summaries_add(struct summaries *summaries, struct summary summary) {
    struct arena *arena = &summaries->arena;
    uv_mutex_lock(&summaries->mutex);
    struct summary *kept = map_get(&summaries->by_key, id_key(&summary.key));
    if (!kept) {
        kept = ARENA_NEW(arena, struct summary);
        *kept = summary;
        kept->type = arena_strdup(arena, summary.type);
        kept->asks.items = memcpy(ARENA_ARRAY(arena, uint32_t, summary.asks.count),
                                  summary.asks.items, summary.asks.count * sizeof(uint32_t));
        map_put(&summaries->by_key, arena, id_key(&kept->key), kept);
        VEC_PUSH(arena, summaries->all, kept);
    }
    uv_mutex_unlock(&summaries->mutex);
    return kept;
}

const struct summary *summaries_find(struct summaries *summaries, struct db *db, int64_t key) {
    uv_mutex_lock(&summaries->mutex);
    const struct summary *found = map_get(&summaries->by_key, id_key(&key));
    uv_mutex_unlock(&summaries->mutex);
    if (found || !summaries->judge.holds)
        return found;
    for (sqlite3_stmt *row = db_query(db, sql_summary, VALUES(value_int(key))); db_next(db, row);) {
        struct str asks = db_blob(row, 1); /* It may be unaligned, but is only copied. */
        if (!summaries->judge.holds(summaries->judge.context, asks))
            continue;
        found = summaries_add(summaries, (struct summary){key,
                                                          db_str(row, 0).data,
                                                          {(void *)(asks.data ? asks.data : ""),
                                                           asks.len / sizeof(uint32_t)},
                                                          true});
    }
    return found;
}

static int compare_keys(const void *a, const void *b) {
    return COMPARE((*(const struct summary *const *)a)->key,
                   (*(const struct summary *const *)b)->key);
}

void summaries_store(struct summaries *summaries, struct db *db) {
    VEC_SORT(summaries->all, compare_keys);
    struct inserter inserter = {db, sql_insert_summary};
    VEC_EACH (const struct summary *, each, summaries->all) {
        const struct summary *summary = *each;
        if (!summary->is_stored)
            inserter_add(&inserter, VALUES(value_int(summary->key), value_cstr(summary->type),
                                           value_blob(summary->asks.items,
                                                      summary->asks.count * sizeof(uint32_t))));
    }
    inserter_flush(&inserter);
    inserter_release(&inserter);
}
