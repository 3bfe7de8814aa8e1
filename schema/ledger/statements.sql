-- What an index remembers about the cache that it was built from.

-- name: read_build
SELECT mcidx_version, cache, only_version, source_base, project_root, is_named, folder_id,
    is_cache_gone
FROM build

-- name: is_sound
SELECT quick_check = 'ok' FROM pragma_quick_check(1)

-- name: write_build
INSERT OR REPLACE INTO build (
    rowid, mcidx_version, cache, only_version, source_base, project_root, is_named, folder_id,
    is_cache_gone, packed_pages)
VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?, coalesce((SELECT packed_pages FROM build), 0))

-- name: read_stores
SELECT name, stamp FROM store

-- name: clear_stores
DELETE FROM store

-- name: write_store
INSERT INTO store (name, stamp) VALUES (?, ?)

-- name: read_entries
SELECT id, python_version, record, store, kind, data_stamp, meta_stamp, module, path, origin,
    mypy_version, data_mtime, source_mtime, source_size, source_digest, source, reason,
    superseded_by, is_behind, data_problem, meta_record, meta_problem, is_changed, platform,
    is_withheld, is_untested, may_borrow
FROM entry

-- name: write_entry
INSERT OR REPLACE INTO entry (
    id, python_version, record, store, kind, data_stamp, meta_stamp, module, path, origin,
    mypy_version, data_mtime, source_mtime, source_size, source_digest, source, reason,
    superseded_by, is_behind, data_problem, meta_record, meta_problem, is_changed, platform,
    is_withheld, is_untested, may_borrow)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)

-- name: delete_entry
DELETE FROM entry WHERE id = ?

-- name: sum_up_folders
DELETE FROM folder;
INSERT INTO folder (python_version, written_at, unreadable, project_modules, behind, untested)
SELECT python_version, max(max(data_mtime, source_mtime)),
    sum(reason IS NULL AND data_problem IS NOT NULL) + count(meta_problem),
    count(*) FILTER (WHERE origin = 'project' AND reason IS NULL AND data_problem IS NULL),
    sum(is_behind), sum(is_untested AND reason IS NULL)
FROM entry GROUP BY python_version;

-- name: add_folder
-- For a version that no entry of a cache has.
INSERT OR IGNORE INTO folder (python_version, written_at, unreadable, project_modules, behind)
VALUES (?, 0, 0, 0, 0)

-- name: count_rows
SELECT count(*), sum(symbol_count), sum(cross_ref_count), (SELECT count(*) FROM skipped)
FROM module WHERE is_checked
