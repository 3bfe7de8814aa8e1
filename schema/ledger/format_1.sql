-- name: read_build_of_format_1
-- It did not record whether its cache was named.
SELECT mcidx_version, cache, only_version, source_base, project_root,
    cache != '.mypy_cache' OR only_version IS NOT NULL, 0, 0
FROM build

-- name: migrate_format_1
INSERT INTO build (
    mcidx_version, cache, only_version, source_base, project_root, is_named, packed_pages)
SELECT mcidx_version, cache, only_version, source_base, project_root,
    cache != '.mypy_cache' OR only_version IS NOT NULL, packed_pages
FROM old.build;

INSERT INTO folder (python_version, written_at, unreadable, project_modules, behind)
SELECT python_version, written_at, unreadable, (
    SELECT count(*) FROM old.entry e WHERE e.python_version = f.python_version
        AND origin = 'project' AND reason IS NULL AND data_problem IS NULL), 0
FROM old.folder f;

-- Kind 2 was the snapshot of the fine-grained records, which shows only if it could not be read.
INSERT INTO entry (id, python_version, record, store, kind, data_stamp, meta_stamp, module, path,
    origin, mypy_version, data_mtime, source_mtime, source_size, source_digest, source, reason,
    superseded_by, is_behind, data_problem, meta_record, meta_problem)
SELECT id, python_version, record, store, min(kind, 2), data_stamp, meta_stamp, module, path,
    origin, mypy_version, data_mtime, source_mtime, source_size, source_digest, source,
    CASE WHEN reason GLOB 'superseded by *' THEN ${SKIP_SUPERSEDED}
        WHEN reason = 'its source was deleted' THEN ${SKIP_DELETED}
        WHEN reason = 'there is no data record beside it' THEN ${SKIP_NO_DATA}
        WHEN reason IS NOT NULL THEN ${SKIP_VANISHED} END,
    iif(reason GLOB 'superseded by *', substr(reason, length('superseded by ') + 1), NULL), 0,
    data_problem, meta_record, meta_problem
FROM old.entry;
