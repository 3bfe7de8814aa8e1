-- For deps, why and cycles.

-- name: all_imports
SELECT i.module_id, t.text, i.kind, i.found, i.found IS 0, i.line
FROM module m
CROSS JOIN _imports i ON i.module_id = m.id
CROSS JOIN term t ON t.id = i.target_id
WHERE m.python_version = ?
