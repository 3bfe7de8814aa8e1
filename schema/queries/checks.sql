-- For unused, affected and check.

-- name: written_imports
SELECT t.text FROM _imports i CROSS JOIN term t ON t.id = i.target_id
WHERE i.module_id = ? AND i.kind <> ${IMPORT_IMPLIED}
ORDER BY i.position

-- name: starred_imports
SELECT t.text FROM import i CROSS JOIN term t ON t.id = i.target_id
WHERE i.module_id = ? AND i.is_starred ORDER BY i.position

-- name: deleted_modules
SELECT module FROM entry WHERE python_version = ? AND reason = ${SKIP_DELETED} AND module IS NOT NULL
ORDER BY module

-- name: unknown_names_of_module
-- The names in a module that have no target.
SELECT t.text FROM reference r CROSS JOIN term t ON t.id = r.name_id
WHERE r.module_id = ? AND +r.target_id IS NULL

-- The next two are read only as far as the first row that counts.
-- define: USE r.module_id, o.line, o.role, o.flags, (SELECT text FROM term WHERE id = o.user_id)

-- name: uses_of_target
SELECT ${USE} FROM term t
CROSS JOIN reference r ON r.target_id = t.id
CROSS JOIN module m ON m.id = r.module_id
CROSS JOIN _occurrences o ON o.id BETWEEN r.first_id AND r.last_id
WHERE t.text = ?1 AND m.python_version = ?2 AND o.role <> ${USE_DEFINITION}

-- name: uses_without_target
SELECT ${USE} FROM term t
CROSS JOIN reference r ON r.name_id = t.id
CROSS JOIN module m ON m.id = r.module_id
CROSS JOIN _occurrences o ON o.id BETWEEN r.first_id AND r.last_id
WHERE t.text = ?1 AND m.python_version = ?2 AND +r.target_id IS NULL
    AND o.role <> ${USE_DEFINITION}

-- name: names_without_target
SELECT text FROM term WHERE id IN (SELECT name_id FROM reference WHERE target_id IS NULL)

-- name: calls_at_top
-- The names that a module's own statements call.
SELECT (SELECT text FROM term WHERE id = r.name_id) FROM reference r
WHERE r.module_id = ?1 AND EXISTS (
    SELECT 1 FROM _occurrences o
    WHERE o.id BETWEEN r.first_id AND r.last_id AND o.role = ${USE_CALL}
        AND o.user_id IN (SELECT id FROM term WHERE text = ?2))

-- name: is_member_elsewhere
-- Whether a class of any other module has a member of that name.
SELECT 1 FROM binding
WHERE substr(fullname, name_at) = ?1 AND name_at > qualname_at AND module_id <> ?2 LIMIT 1

-- name: has_diagnostic
SELECT 1 FROM diagnostic WHERE module_id = ? AND line = ? LIMIT 1

-- name: test_case_classes
-- unittest's own, and those with a base that is not known and is named like it.
SELECT ${SYMBOL} FROM binding b CROSS JOIN module m ON m.id = b.module_id
WHERE m.python_version = ?1 AND b.kind = ${KIND_CLASS} AND b.fullname IN (
    SELECT 'unittest.case.TestCase'
    UNION ALL
    SELECT (SELECT text FROM term WHERE id = o.user_id) FROM reference r
    CROSS JOIN _occurrences o ON o.id BETWEEN r.first_id AND r.last_id
    WHERE r.target_id IS NULL AND r.receiver_id IS NOT NULL AND o.flags & ${OCCURRENCE_IS_BASE}
        AND (SELECT text FROM term WHERE id = r.name_id) GLOB '*TestCase*')
