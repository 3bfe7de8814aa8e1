-- For `mcidx sql`.

-- name: keep_work_in_memory
PRAGMA temp_store = MEMORY;
PRAGMA cache_size = -64000;
