-- Statements for a private copy of one of mypy's own SQLite files.

-- name: store_begin
-- Exclusive locking lets SQLite read a write-ahead log without shared memory.
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA synchronous = OFF;
PRAGMA trusted_schema = OFF;
PRAGMA cache_size = 16;
BEGIN;

-- name: store_has_table
SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND name = ?

-- name: store_list_files
SELECT path, CASE WHEN length(data) <= ? THEN data END FROM files

-- name: store_list_files2
SELECT path, CASE WHEN length(data) <= ? THEN data END FROM files2

-- name: store_read_files
SELECT length(data), CASE WHEN length(data) <= ?2 THEN data END FROM files WHERE path = ?1

-- name: store_read_files2
SELECT length(data), CASE WHEN length(data) <= ?2 THEN data END FROM files2 WHERE path = ?1
