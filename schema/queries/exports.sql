-- For semantic/symbols/exports.c.

-- name: modules_starred_by
SELECT t.text FROM import i CROSS JOIN term t ON t.id = i.target_id
WHERE i.module_id = ? AND i.is_starred
ORDER BY t.text

-- name: import_kind
SELECT min(kind) FROM _imports
WHERE module_id = ?1 AND target_id = (SELECT id FROM term WHERE text = ?2)
