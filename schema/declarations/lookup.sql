-- Look-ups that every command shares.

-- What index_read_symbol() reads from a binding `b`.
-- define: SYMBOL b.id, b.module_id, b.kind, b.flags, b.declaration_id, b.target_id,
--     b.receiver_id, b.qualname_at, b.name_at, b.fullname

-- name: begin_reading
-- Pages are read where the file is mapped. The cache is for a file without seals.
PRAGMA mmap_size = 2000000000;
PRAGMA cache_size = -12000

-- name: stay_reading
-- Spares each statement a transaction of its own.
BEGIN

-- name: folders
SELECT python_version, written_at, unreadable, project_modules, behind, untested FROM folder

-- name: module_by_name
SELECT id FROM module WHERE name = ?1 AND python_version = ?2 AND is_shadowed = 0

-- name: module_ids
SELECT id, name FROM module WHERE python_version = ? AND is_shadowed = 0

-- name: module_by_id
SELECT m.name, m.is_stub, coalesce(m.path, e.path), coalesce(e.source, e.path, m.path),
    coalesce(e.origin, m.origin), e.source_size, e.source_mtime, e.source_digest, m.is_checked,
    e.platform, m.python_version
FROM module m LEFT JOIN entry e ON e.id = m.id WHERE m.id = ?

-- name: modules_within
-- '/' is the character after '.', so the range holds exactly the names under the package.
SELECT id FROM module
WHERE python_version = ?2 AND (?1 IS NULL OR name = ?1 OR (name > ?1 || '.' AND name < ?1 || '/'))
    AND NOT is_shadowed
ORDER BY name

-- name: has_submodules
SELECT 1 FROM module
WHERE name > ?1 || '.' AND name < ?1 || '/' AND python_version = ?2 AND (is_checked OR NOT ?3)

-- name: binding_by_qualname
SELECT ${SYMBOL} FROM binding b WHERE module_id = ? AND substr(fullname, qualname_at) = ?

-- name: entries_of_module
SELECT ${SYMBOL} FROM binding b WHERE module_id = ? ORDER BY substr(fullname, qualname_at)

-- name: module_table
SELECT ${SYMBOL} FROM binding b WHERE module_id = ? AND name_at = qualname_at
ORDER BY substr(fullname, qualname_at)

-- name: class_table
SELECT ${SYMBOL} FROM binding b
WHERE module_id = ?1 AND name_at = qualname_at + length(?2) + 1
    AND substr(fullname, qualname_at) > ?2 || '.' AND substr(fullname, qualname_at) < ?2 || '/'
ORDER BY substr(fullname, qualname_at)

-- name: bindings_with_target
SELECT ${SYMBOL} FROM binding b CROSS JOIN module m ON m.id = b.module_id
WHERE b.target_id = ?1 AND m.python_version = ?2

-- name: definitions_named
SELECT ${SYMBOL} FROM binding b JOIN module m ON m.id = b.module_id
WHERE substr(b.fullname, b.name_at) = ?1 AND m.python_version = ?2 AND b.kind <> ${KIND_CROSS_REF}
ORDER BY length(b.fullname), b.fullname

-- name: targets_of_links
SELECT DISTINCT target_id FROM binding WHERE target_id IS NOT NULL

-- name: term_text
SELECT text FROM term WHERE id = ?

-- name: all_terms
SELECT id, text FROM term

-- name: ancestors
SELECT target_id FROM ancestor WHERE binding_id = ? ORDER BY position

-- name: declaration
SELECT type, any_causes, type_parameters, variances, value, deprecation FROM declaration WHERE id = ?

-- name: declared_signatures
SELECT type_id, any_causes, type_parameters, deprecation
FROM signature WHERE declaration_id = ? ORDER BY overload

-- name: declared_parameters
SELECT type_id, any_causes, overload, name_id, kind, flags
FROM parameter WHERE declaration_id = ? ORDER BY overload, position

-- name: declared_bases
SELECT type_id, any_causes, target_id
FROM base WHERE declaration_id = ? ORDER BY position

-- name: declared_keys
SELECT type_id, any_causes, name, is_required, is_readonly
FROM dict_key WHERE declaration_id = ? ORDER BY position

-- name: declared_details
SELECT type_id, any_causes, role, overload
FROM detail WHERE declaration_id = ?

-- name: is_transformed
SELECT 1 FROM _transformed WHERE id = ?
