-- For refs. Each takes a name and a Python version.

-- name: bindings_that_mention
SELECT ${SYMBOL}, r.role FROM term t
JOIN mention r ON r.target_id = t.id
JOIN binding b ON b.declaration_id = r.declaration_id
JOIN module m ON m.id = b.module_id
WHERE t.text = ?1 AND m.python_version = ?2

-- name: importers
SELECT i.module_id, i.line FROM term t
CROSS JOIN _imports i ON i.target_id = t.id
CROSS JOIN module m ON m.id = i.module_id
WHERE t.text = ?1 AND m.python_version = ?2 AND i.kind <> ${IMPORT_IMPLIED}

-- name: users_without_places
SELECT u.module_id, (SELECT text FROM term WHERE id = u.user_id),
    (SELECT text FROM term WHERE id = u.written_id)
FROM term t
JOIN usage u ON u.target_id = t.id
JOIN module m ON m.id = u.module_id
WHERE t.text = ?1 AND m.python_version = ?2

-- name: ambiguities
SELECT r.name, r.other, r.module_id FROM ambiguity r CROSS JOIN module m ON m.id = r.module_id
WHERE m.python_version = ?

-- name: links_under
-- The cross_refs and renaming aliases whose fullname is under ?1, each with its target.
SELECT b.fullname, t.text FROM binding b CROSS JOIN module m ON m.id = b.module_id
CROSS JOIN term t ON t.id = b.target_id
WHERE b.fullname > ?1 || '.' AND b.fullname < ?1 || '/' AND m.python_version = ?2
