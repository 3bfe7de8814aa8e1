-- For `mcidx status`. Each takes a Python version.

-- name: status_counts
SELECT count(*), sum(symbol_count), sum(cross_ref_count),
    (SELECT count(*) FROM diagnostics WHERE python_version = ?1 AND severity = 'error')
FROM module WHERE python_version = ?1 AND is_checked

-- name: status_releases
SELECT mypy_version, count(*) FROM modules WHERE python_version = ?
GROUP BY mypy_version ORDER BY count(*) DESC, mypy_version

-- name: status_dangling
SELECT fullname, target FROM cross_refs WHERE python_version = ? AND target_kind IS NULL
ORDER BY fullname

-- name: status_uncached
-- `found` tells a module that mypy checked and did not cache from one that it never read. An
-- implied one that is found may be a folder without __init__.py, which has nothing to cache.
SELECT target, min(module), max(found) FROM imports i
WHERE python_version = ?1 AND found IS NOT NULL
    AND NOT (found AND kind = 'implied' AND module IN (SELECT module FROM files))
    AND NOT EXISTS (SELECT 1 FROM module WHERE name = i.target AND python_version = ?1)
GROUP BY target
ORDER BY target

-- name: skipped_records
SELECT record, reason, is_error, module FROM skipped
WHERE ?1 IS NULL OR python_version = ?1
ORDER BY is_error DESC, record

-- name: was_found_changed
SELECT is_changed FROM entry WHERE id = ?

-- name: deleted_sources
SELECT module, coalesce(source, path) FROM entry
WHERE reason = ${SKIP_DELETED} AND python_version = ? ORDER BY record

-- name: dangling_targets_of_module
SELECT target FROM cross_refs WHERE module = ?1 AND python_version = ?2 AND target_kind IS NULL
ORDER BY target

-- name: changed_project_files
SELECT s.path FROM source s CROSS JOIN module m ON m.id = s.module_id
WHERE s.flags & ${FILE_CHANGED} AND s.flags & ${FILE_IN_PROJECT} AND m.python_version = ?
ORDER BY s.path

-- name: unreadable_records
-- A meta that gave a digest was read; what failed then is the record of its diagnostics.
SELECT iif(data_problem IS NULL, meta_record, record), module, origin FROM entry
WHERE python_version = ? AND reason IS NOT ${SKIP_DELETED}
    AND ((reason IS NULL AND data_problem IS NOT NULL)
        OR (meta_problem IS NOT NULL AND source_digest IS NULL))
ORDER BY record

-- name: targets_of_module
SELECT t.text FROM _imports i CROSS JOIN term t ON t.id = i.target_id WHERE i.module_id = ?
