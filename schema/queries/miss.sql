-- For explaining why a name did not resolve.

-- name: skipped_module
SELECT record, reason FROM skipped
WHERE module = ?1 AND python_version = ?2
ORDER BY is_error DESC, code = 'superseded', record

-- name: first_importer
SELECT i.module, i.found, i.found IS NULL
FROM imports i JOIN modules m ON m.name = i.module AND m.python_version = i.python_version
WHERE i.target = ?1 AND i.python_version = ?2
ORDER BY i.found DESC NULLS LAST, i.module

-- name: other_version_with_module
SELECT python_version FROM module WHERE name = ?1 AND python_version <> ?2

-- name: live_releases
SELECT DISTINCT mypy_version FROM entry WHERE python_version = ? AND mypy_version IS NOT NULL
    AND reason IS NULL

-- name: module_names
SELECT name FROM module WHERE python_version = ? AND NOT is_shadowed
