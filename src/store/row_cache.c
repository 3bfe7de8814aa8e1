#include "store/row_cache.h"

static int64_t *read_run(const struct row_cache *cache, struct db *db, struct arena *arena) {
    int64_t *run = ARENA_ARRAY(arena, int64_t, cache->run_length * cache->column_count);
    int64_t last = cache->start + (int64_t)(cache->run_length - 1);
    for (sqlite3_stmt *row =
             db_query(db, cache->sql, VALUES(value_int(cache->start), value_int(last)));
         db_next(db, row);) {
        size_t place = (size_t)db_int(row, 0) & (cache->run_length - 1);
        for (size_t i = 0; i < cache->column_count; i++)
            run[place * cache->column_count + i] = db_int(row, (int)i + 1);
    }
    return run;
}

const int64_t *row_cache_get(struct row_cache *cache, struct db *db, struct arena *arena,
                             int64_t id) {
    size_t place = (size_t)id & (cache->run_length - 1);
    if (!cache->run || cache->start != id - (int64_t)place) {
        cache->start = id - (int64_t)place;
        cache->run = map_get(&cache->runs, id_key(&cache->start));
    }
    if (!cache->run) {
        cache->run = read_run(cache, db, arena);
        map_put(&cache->runs, arena, id_key(&cache->start), (void *)cache->run);
    }
    return cache->run + place * cache->column_count;
}
