-- Look-ups that every command shares. `b.*` is what src/lookup/index.c reads a symbol from.

-- name: folders
SELECT python_version, written_at, unreadable FROM folder

-- name: module_by_name
SELECT id FROM module WHERE name = ?1 AND python_version = ?2

-- name: module_by_id
SELECT m.name, m.is_stub, coalesce(m.path, e.path), coalesce(e.source, e.path), e.origin,
    e.source_size, e.source_mtime, e.source_digest
FROM module m JOIN entry e ON e.id = m.id WHERE m.id = ?

-- name: modules_within
-- '/' is the character after '.', so the range holds exactly the names under the package.
SELECT id FROM module
WHERE python_version = ?2 AND (?1 IS NULL OR name = ?1 OR (name > ?1 || '.' AND name < ?1 || '/'))
ORDER BY name

-- name: has_submodules
SELECT 1 FROM module WHERE name > ?1 || '.' AND name < ?1 || '/' AND python_version = ?2

-- name: binding_by_qualname
SELECT b.* FROM binding b WHERE module_id = ? AND substr(fullname, qualname_at) = ?

-- name: module_table
SELECT b.* FROM binding b WHERE module_id = ? AND name_at = qualname_at
ORDER BY substr(fullname, qualname_at)

-- name: class_table
SELECT b.* FROM binding b
WHERE module_id = ?1 AND name_at = qualname_at + length(?2) + 1
    AND substr(fullname, qualname_at) > ?2 || '.' AND substr(fullname, qualname_at) < ?2 || '/'
ORDER BY substr(fullname, qualname_at)

-- name: bindings_with_target
-- The cross_refs to a name, and the aliases that only rename it.
SELECT b.* FROM term t
JOIN binding b ON b.target_id = t.id
JOIN module m ON m.id = b.module_id
WHERE t.text = ?1 AND m.python_version = ?2
ORDER BY b.fullname

-- name: definitions_named
SELECT b.* FROM binding b JOIN module m ON m.id = b.module_id
WHERE substr(b.fullname, b.name_at) = ?1 AND m.python_version = ?2 AND b.kind <> 0
ORDER BY length(b.fullname), b.fullname

-- name: term_text
SELECT text FROM term WHERE id = ?

-- name: ancestors
SELECT t.text FROM ancestor a JOIN term t ON t.id = a.target_id
WHERE a.binding_id = ? ORDER BY a.position

-- name: has_ancestor
SELECT 1 FROM ancestor a CROSS JOIN term t ON t.id = a.target_id WHERE a.binding_id = ? AND t.text = ?

-- name: declaration
SELECT type, any_causes, type_parameters, value, deprecation FROM declaration WHERE id = ?

-- name: declared_signatures
SELECT (SELECT text FROM term WHERE id = type_id), any_causes, type_parameters, deprecation
FROM signature WHERE declaration_id = ? ORDER BY overload

-- name: declared_parameters
SELECT (SELECT text FROM term WHERE id = type_id), any_causes, overload,
    (SELECT text FROM term WHERE id = name_id), kind, flags
FROM parameter WHERE declaration_id = ? ORDER BY overload, position

-- name: declared_bases
SELECT (SELECT text FROM term WHERE id = type_id), any_causes,
    (SELECT text FROM term WHERE id = target_id)
FROM base WHERE declaration_id = ? ORDER BY position

-- name: declared_keys
SELECT (SELECT text FROM term WHERE id = type_id), any_causes, name, is_required, is_readonly
FROM dict_key WHERE declaration_id = ? ORDER BY position

-- name: skipped_records
SELECT record, reason, is_error, module FROM skipped
WHERE ?1 IS NULL OR python_version = ?1
ORDER BY is_error DESC, record

-- name: skipped_module
SELECT record, reason FROM skipped
WHERE module = ?1 AND python_version = ?2 AND reason NOT GLOB 'superseded *'
ORDER BY is_error DESC, record

-- name: first_importer
SELECT i.module, i.found, m.mypy_version
FROM imports i JOIN modules m ON m.name = i.module AND m.python_version = i.python_version
WHERE i.target = ?1 AND i.python_version = ?2
ORDER BY i.found DESC, i.module

-- name: other_version_with_module
SELECT python_version FROM module WHERE name = ?1 AND python_version <> ?2

-- name: live_releases
SELECT DISTINCT mypy_version FROM entry WHERE python_version = ? AND mypy_version IS NOT NULL
    AND reason IS NULL

-- name: module_names
SELECT name FROM module WHERE python_version = ?
