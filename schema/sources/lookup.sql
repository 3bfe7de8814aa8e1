-- For semantic/symbols/files.c and semantic/symbols/written.c.

-- define: FILE s.module_id, s.flags, s.digest, s.path

-- name: project_root
SELECT root FROM project

-- name: is_outside_stored
SELECT has_outside FROM project

-- name: outside_list
SELECT text, path, line FROM outside WHERE list = ? ORDER BY position

-- name: source_of_module
SELECT ${FILE} FROM source s WHERE s.module_id = ?

-- name: file_at_path
SELECT ${FILE} FROM source s CROSS JOIN module m ON m.id = s.module_id
WHERE s.path = ?1 AND s.flags & ${FILE_IN_PROJECT} AND m.python_version = ?2

-- name: project_files
SELECT ${FILE} FROM source s CROSS JOIN module m ON m.id = s.module_id
WHERE s.flags & ${FILE_IN_PROJECT} AND m.python_version = ?
ORDER BY s.path

-- name: unread_parts
SELECT u.path, u.line, u.end_line, u.reason FROM unread u LEFT JOIN module m ON m.id = u.module_id
WHERE u.module_id IS NULL OR m.python_version = ?
ORDER BY u.path, u.line, u.reason

-- name: sought_by_module
SELECT name FROM sought WHERE module_id = ? ORDER BY name

-- name: mentions_of_module
SELECT kind, items FROM file_mention WHERE module_id = ?

-- name: mentions_of_word
-- The files' words, where they have either of two texts in them.
SELECT f.module_id, f.items FROM file_mention f CROSS JOIN module m ON m.id = f.module_id
WHERE f.kind = ${MENTION_WORD} AND m.python_version = ?1
    AND (instr(f.items, ?2) OR instr(f.items, ?3))
ORDER BY m.name

-- name: mentions_of_kind
SELECT f.module_id, f.items FROM file_mention f CROSS JOIN module m ON m.id = f.module_id
WHERE f.kind = ?2 AND f.kind > ${MENTION_WORD} AND m.python_version = ?1
ORDER BY m.name

-- name: names_in_project
SELECT DISTINCT substr(b.fullname, b.name_at) FROM source s CROSS JOIN binding b USING (module_id)
WHERE s.flags & ${FILE_IN_PROJECT}

-- These give ids of references, which their indexes hold.

-- name: references_to_target
SELECT id FROM reference WHERE target_id = ?

-- name: references_under
SELECT r.id FROM term t CROSS JOIN reference r ON r.target_id = t.id
WHERE t.text > ?1 || '.' AND t.text < ?1 || '/'

-- name: references_named
SELECT id FROM reference WHERE name_id = ?

-- name: references_beside_user
SELECT r.id FROM user u CROSS JOIN reference r ON r.module_id = u.module_id WHERE u.id = ?

-- name: references_in_module
SELECT id FROM reference WHERE module_id = ?

-- name: references_on_line
-- A subquery would open its table again for each reference.
SELECT DISTINCT r.id FROM reference r
CROSS JOIN _occurrences o ON o.id BETWEEN r.first_id AND r.last_id
WHERE r.module_id = ?1 AND o.line = ?2

-- name: references_between
SELECT id, module_id, name_id, target_id, receiver_id, first_id, last_id FROM reference
WHERE id BETWEEN ? AND ?

-- name: count_references_and_terms
-- At most, and without reading them.
SELECT coalesce((SELECT max(id) FROM reference), 0) + (SELECT max(id) FROM term)

-- name: occurrence_after
SELECT id FROM occurrence WHERE id > ? ORDER BY id LIMIT 1

-- name: occurrences_between
SELECT id, user_and_line, column_and_use FROM occurrence WHERE id BETWEEN ? AND ?

-- name: place_of_binding
SELECT line, line + height, flags, value, value_digest FROM place WHERE binding_id = ?

-- name: written_parameter_at
SELECT name, default_value FROM written_parameter
WHERE binding_id = ? AND overload = ? AND position = ?

-- name: written_default_named
SELECT default_value FROM written_parameter
WHERE binding_id = ? AND overload = ? AND name = ? AND default_value IS NOT NULL

-- name: binds_at_run_time
SELECT count(*) FROM run_time_name WHERE module_id = ? AND owner = ? AND name = ?

-- name: run_time_names
SELECT name, is_import FROM run_time_name WHERE module_id = ? AND owner = ? ORDER BY name

-- name: decorators_of_binding
SELECT overload, line, text, (SELECT text FROM term WHERE id = target_id)
FROM decorator WHERE binding_id = ? ORDER BY position

-- name: all_steps_of_module
SELECT kind, names FROM all_step WHERE module_id = ? ORDER BY position
