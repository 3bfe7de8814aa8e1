#include "indexer/sources/invalidation.h"

#include "base/macros.h"
#include "python/names.h"
#include "semantic/infer/asks.h"
#include "sql.h"

#include <stdlib.h>

void invalidation_add_stored(struct arena *arena, struct offers *offers, struct db *db,
                             int64_t module_id) {
    sqlite3_stmt *row = db_query(db, sql_offers_of_module, VALUES(value_int(module_id)));
    while (db_next(db, row))
        offers_unpack(arena, offers, db_blob(row, 0));
}

void invalidation_add_library(struct arena *arena, struct invalidation *invalidation,
                              const char *module) {
    for (struct str name = str_from(module); name.data; name = name_parent(name))
        VEC_PUSH(arena, invalidation->keys, ask_key(ASK_NAME, str_after_last(name, '.')));
}

static int compare_offers(const void *a, const void *b) {
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static int compare_keys(const void *a, const void *b) {
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

static void add_differences(struct arena *arena, struct invalidation *invalidation) {
    VEC_SORT(invalidation->before, compare_offers);
    VEC_SORT(invalidation->after, compare_offers);
    const uint64_t *before = invalidation->before.items, *after = invalidation->after.items;
    for (size_t i = 0, k = 0; i < invalidation->before.count || k < invalidation->after.count;) {
        int order = i == invalidation->before.count  ? 1
                    : k == invalidation->after.count ? -1
                                                     : COMPARE(before[i], after[k]);
        if (order)
            VEC_PUSH(arena, invalidation->keys, offer_key(order < 0 ? before[i] : after[k]));
        i += order <= 0;
        k += order >= 0;
    }
}

static bool has_any(const struct invalidation *invalidation, struct str asks) {
    for (size_t at = 0; at + sizeof(uint32_t) <= asks.len; at += sizeof(uint32_t)) {
        uint32_t key;
        memcpy(&key, asks.data + at, sizeof key);
        if (invalidation->filter[key % FILTER_SIZE] &&
            bsearch(&key, invalidation->keys.items, invalidation->keys.count, sizeof key,
                    compare_keys))
            return true;
    }
    return false;
}

/* The first column of the rows whose second has a key that has changed. */
static struct row_ids asking(struct arena *arena, const struct invalidation *invalidation,
                             struct db *db, const char *sql) {
    struct row_ids found = {0};
    sqlite3_stmt *row = invalidation->keys.count ? db_query(db, sql, NO_VALUES) : NULL;
    while (db_next(db, row))
        if (has_any(invalidation, db_blob(row, 1)))
            VEC_PUSH(arena, found, db_int(row, 0));
    return found;
}

struct row_ids invalidation_reach(struct arena *arena, struct invalidation *invalidation,
                                  struct db *db) {
    add_differences(arena, invalidation);
    VEC_SORT(invalidation->keys, compare_keys);
    VEC_EACH (const uint32_t, key, invalidation->keys)
        invalidation->filter[*key % FILTER_SIZE] = true;
    return asking(arena, invalidation, db, sql_all_asks);
}

bool invalidation_spares(const void *invalidation, struct str asks) {
    return !has_any(invalidation, asks);
}

void invalidation_drop_summaries(const struct invalidation *invalidation, struct db *db) {
    struct arena arena = {0};
    struct row_ids stale = asking(&arena, invalidation, db, sql_asks_of_summaries);
    VEC_EACH (const int64_t, key, stale)
        db_number(db, sql_delete_summary, VALUES(value_int(*key)));
    arena_release(&arena);
}
