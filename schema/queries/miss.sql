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

-- name: project_names
-- The last parts of the definitions in the project's files. Takes only the version.
SELECT DISTINCT substr(b.fullname, b.name_at) FROM source s
CROSS JOIN module m ON m.id = s.module_id
CROSS JOIN binding b ON b.module_id = s.module_id
WHERE s.flags & ${FILE_IN_PROJECT} AND m.python_version = ? AND b.kind <> ${KIND_CROSS_REF}
    AND NOT b.flags & ${BINDING_SYNTHETIC}
ORDER BY 1
