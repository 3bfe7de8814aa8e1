-- For search, refs and hierarchy. Each takes a name and a Python version.

-- name: search_definitions
-- matches() is the pattern, from src/navigate/search.c.
SELECT ${SYMBOL} FROM binding b CROSS JOIN module m ON m.id = b.module_id
WHERE b.kind <> ${KIND_CROSS_REF} AND b.flags & (${BINDING_SYNTHETIC} | ${BINDING_FOREIGN}) = 0
    AND matches(b.fullname) AND m.python_version = ?

-- name: bindings_that_mention
SELECT ${SYMBOL}, r.role FROM term t
JOIN mention r ON r.target_id = t.id
JOIN binding b ON b.declaration_id = r.declaration_id
JOIN module m ON m.id = b.module_id
WHERE t.text = ?1 AND m.python_version = ?2

-- name: overriders
-- ?3 is the member's name.
SELECT ${SYMBOL} FROM term t
CROSS JOIN ancestor a ON a.target_id = t.id AND a.position > 0
CROSS JOIN binding class ON class.id = a.binding_id
CROSS JOIN binding b ON b.module_id = class.module_id
    AND substr(b.fullname, b.qualname_at) = substr(class.fullname, class.qualname_at) || '.' || ?3
CROSS JOIN module m ON m.id = b.module_id
WHERE t.text = ?1 AND m.python_version = ?2

-- name: importers
SELECT i.module_id, i.line FROM term t
JOIN import i ON i.target_id = t.id
JOIN module m ON m.id = i.module_id
WHERE t.text = ?1 AND m.python_version = ?2 AND i.kind <> ${IMPORT_IMPLIED}

-- name: users
SELECT u.module_id, (SELECT text FROM term WHERE id = u.user_id),
    (SELECT text FROM term WHERE id = u.written_id)
FROM term t
JOIN usage u ON u.target_id = t.id
JOIN module m ON m.id = u.module_id
WHERE t.text = ?1 AND m.python_version = ?2

-- name: descendants_with_bases
SELECT ${SYMBOL}, (SELECT text FROM term WHERE id = s.target_id) FROM term t
CROSS JOIN ancestor a ON a.target_id = t.id AND a.position > 0
CROSS JOIN binding b ON b.id = a.binding_id
CROSS JOIN module m ON m.id = b.module_id
CROSS JOIN base s ON s.declaration_id = b.declaration_id
WHERE t.text = ?1 AND m.python_version = ?2

-- name: import_kind
SELECT kind FROM import
WHERE module_id = ?1 AND target_id = (SELECT id FROM term WHERE text = ?2)
