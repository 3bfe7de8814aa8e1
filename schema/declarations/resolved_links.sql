-- For src/semantic/symbols/resolved_links.c. Each query gives a Python version, and a target's id.

-- name: take_resolved_links
DELETE FROM resolved_link
RETURNING python_version, target_id

-- name: all_resolved_links_needed
SELECT m.python_version, t.id
FROM (SELECT DISTINCT python_version FROM module) m
CROSS JOIN (SELECT DISTINCT target_id FROM binding WHERE target_id IS NOT NULL) link
CROSS JOIN term t ON t.id = link.target_id
WHERE ${PLAIN_KIND} IS NULL

-- name: resolved_links_needed_around
-- The links of the module ?1, and those that lead into it. '/' is the character after '.'.
SELECT m.python_version, t.id
FROM module m
CROSS JOIN binding b ON b.module_id = m.id
CROSS JOIN term t ON t.id = b.target_id
WHERE m.name = ?1 AND m.python_version = ?2 AND ${PLAIN_KIND} IS NULL
UNION
SELECT m.python_version, t.id
FROM (SELECT ?2 AS python_version) m
CROSS JOIN term t ON t.text >= ?1 AND t.text < ?1 || '/'
WHERE EXISTS (SELECT 1 FROM binding WHERE target_id = t.id) AND ${PLAIN_KIND} IS NULL

-- name: insert_resolved_link
INSERT OR REPLACE INTO resolved_link (python_version, target_id, kind) VALUES (?, ?, ?)
