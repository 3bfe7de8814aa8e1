-- For src/indexer/sources.

-- name: stored_sources
SELECT s.module_id, s.digest, s.setting, s.outcome, m.is_checked, m.python_version, m.name,
    m.is_shadowed, s.flags
FROM source s CROSS JOIN module m ON m.id = s.module_id

-- name: stored_walk_digest
SELECT digest FROM project

-- name: highest_module_id
SELECT max(coalesce((SELECT max(id) FROM entry), 0), coalesce((SELECT max(id) FROM module), 0))

-- name: highest_occurrence_id
SELECT max(id) FROM occurrence

-- name: offers_of_module
SELECT offers FROM dependence WHERE module_id = ?

-- name: consulted_by_module
SELECT libraries, consulted FROM dependence WHERE module_id = ?

-- name: all_asks
SELECT module_id, asks FROM dependence

-- name: modules_with_unknown_bases
SELECT DISTINCT module_id FROM binding WHERE kind = ${KIND_CLASS} AND flags & ${BINDING_UNKNOWN_BASE}

-- name: unfound_imports
SELECT t.text FROM import i CROSS JOIN term t ON t.id = i.target_id
WHERE i.module_id = ? AND i.is_from_source = 0 AND NOT i.found

-- name: clear_marks
UPDATE binding SET flags = flags & ~(${BINDING_OUTDATED} | ${BINDING_GROWN})
WHERE module_id = ? AND flags & (${BINDING_OUTDATED} | ${BINDING_GROWN})

-- name: add_mark
UPDATE binding SET flags = flags | ?2 WHERE id = ?1

-- name: bindings_to_place
SELECT id, kind, flags, substr(fullname, qualname_at) FROM binding
WHERE module_id = ? AND NOT flags & ${BINDING_UNCHECKED}

-- name: cached_imports
SELECT target_id, line, found, kind FROM import
WHERE module_id = ? AND is_from_source = 0 ORDER BY position

-- name: page_size
PRAGMA page_size

-- name: commit_so_far
COMMIT;
BEGIN;

-- name: delete_project
DELETE FROM project;
DELETE FROM outside;
DELETE FROM unread WHERE module_id IS NULL;

-- name: delete_source
DELETE FROM place WHERE binding_id IN (SELECT id FROM binding WHERE module_id = ?1);
DELETE FROM written_parameter WHERE binding_id IN (SELECT id FROM binding WHERE module_id = ?1);
DELETE FROM decorator WHERE binding_id IN (SELECT id FROM binding WHERE module_id = ?1);
DELETE FROM occurrence WHERE id BETWEEN (SELECT min(first_id) FROM reference WHERE module_id = ?1)
    AND (SELECT max(last_id) FROM reference WHERE module_id = ?1);
DELETE FROM import WHERE module_id = ?1 AND is_from_source = 1;
DELETE FROM all_step WHERE module_id = ?1;
DELETE FROM run_time_name WHERE module_id = ?1;
DELETE FROM sought WHERE module_id = ?1;
DELETE FROM file_mention WHERE module_id = ?1;
DELETE FROM ambiguity WHERE module_id = ?1;
DELETE FROM dependence WHERE module_id = ?1;
DELETE FROM unread WHERE module_id = ?1;
DELETE FROM source WHERE module_id = ?1;
DELETE FROM ancestor WHERE binding_id IN (
    SELECT id FROM binding WHERE module_id = ?1 AND flags & ${BINDING_UNCHECKED});
DELETE FROM binding WHERE module_id = ?1 AND flags & ${BINDING_UNCHECKED};
DELETE FROM module WHERE id = ?1 AND NOT is_checked;

-- name: delete_references
-- With the one above, unless the source is about to be written again. Until it is, its references
-- name ids that another file may take, so the one above must not run twice.
DELETE FROM reference WHERE module_id = ?1;
DELETE FROM user WHERE module_id = ?1;

-- name: references_of_module
SELECT id, name_id, target_id, receiver_id FROM reference WHERE module_id = ?

-- name: terms_of_module
SELECT id, text FROM term WHERE id IN (
    SELECT name_id FROM reference WHERE module_id = ?1
    UNION ALL SELECT target_id FROM reference WHERE module_id = ?1
    UNION ALL SELECT receiver_id FROM reference WHERE module_id = ?1
    UNION ALL SELECT id FROM user WHERE module_id = ?1
    UNION ALL SELECT target_id FROM import WHERE module_id = ?1)

-- name: users_of_module
SELECT id, id, 0, 0 FROM user WHERE module_id = ?

-- name: delete_reference
DELETE FROM reference WHERE id = ?

-- name: delete_user
DELETE FROM user WHERE id = ? AND module_id = ?

-- name: insert_project
INSERT OR FAIL INTO project (root, digest) VALUES (?, ?)

-- name: mark_outside_stored
UPDATE project SET has_outside = 1

-- name: insert_outside
INSERT OR FAIL INTO outside (list, position, text, path, line) VALUES (?, ?, ?, ?, ?)

-- name: insert_unchecked_module
INSERT OR FAIL INTO module (id, python_version, name, path, is_stub, symbol_count, cross_ref_count,
    is_checked, is_shadowed, origin)
VALUES (?, ?, ?, ?, ?, 0, 0, 0, ?, ?)

-- name: reached_libraries
SELECT DISTINCT d.libraries FROM dependence d CROSS JOIN module m ON m.id = d.module_id
WHERE m.python_version = ? AND d.libraries <> ''

-- name: stored_libraries
SELECT m.id, m.python_version, m.name, s.setting
FROM module m CROSS JOIN source s ON s.module_id = m.id WHERE m.origin IS NOT NULL

-- name: insert_source
INSERT OR FAIL INTO source (module_id, flags, digest, setting, outcome, path) VALUES (?, ?, ?, ?, ?, ?)

-- name: renew_source
UPDATE source SET flags = ?2, setting = ?3 WHERE module_id = ?1

-- name: insert_unread
INSERT OR FAIL INTO unread (module_id, path, line, end_line, reason) VALUES (?, ?, ?, ?, ?)

-- name: insert_place
INSERT OR FAIL INTO place (binding_id, line, height, flags, value, value_digest) VALUES (?, ?, ?, ?, ?, ?)

-- name: insert_written_parameter
INSERT OR FAIL INTO written_parameter (binding_id, overload, position, name, default_value)
VALUES (?, ?, ?, ?, ?)

-- name: insert_decorator
INSERT OR FAIL INTO decorator (binding_id, position, overload, line, name_id, target_id, text)
VALUES (?, ?, ?, ?, ?, ?, ?)

-- name: insert_all_step
INSERT OR FAIL INTO all_step (module_id, position, kind, names) VALUES (?, ?, ?, ?)

-- name: insert_written_import
INSERT OR FAIL INTO import (module_id, is_from_source, position, target_id, line, found, kind, is_starred)
VALUES (?, 1, ?, ?, ?, ?, ?, ?)

-- name: insert_run_time_name
INSERT OR IGNORE INTO run_time_name (module_id, owner, name, is_import) VALUES (?, ?, ?, ?)

-- name: insert_ambiguity
INSERT OR IGNORE INTO ambiguity (name, module_id, other) VALUES (?, ?, ?)

-- name: insert_sought
INSERT OR IGNORE INTO sought (module_id, name) VALUES (?, ?)

-- name: insert_file_mention
INSERT OR FAIL INTO file_mention (module_id, kind, items) VALUES (?, ?, ?)

-- name: insert_reference
INSERT OR FAIL INTO reference (module_id, name_id, target_id, receiver_id, first_id, last_id)
VALUES (?, ?, ?, ?, ?, ?)

-- name: move_reference
UPDATE reference SET first_id = ?2, last_id = ?3 WHERE id = ?1

-- name: insert_user
INSERT OR IGNORE INTO user (id, module_id) VALUES (?, ?)

-- name: insert_occurrence
INSERT OR FAIL INTO occurrence (user_and_line, column_and_use) VALUES (?, ?)

-- name: insert_dependence
INSERT OR FAIL INTO dependence (module_id, asks, offers, libraries, consulted) VALUES (?, ?, ?, ?, ?)

-- name: decorator_names
SELECT python_version, (SELECT text FROM term WHERE id = name_id), name_id,
    (SELECT text FROM term WHERE id = target_id)
FROM (
    SELECT DISTINCT m.python_version, d.name_id, d.target_id
    FROM decorator d
    CROSS JOIN binding b ON b.id = d.binding_id
    CROSS JOIN module m ON m.id = b.module_id
    WHERE d.name_id IS NOT NULL)
ORDER BY python_version, name_id

-- name: set_decorator_target
UPDATE decorator SET target_id = ?3
WHERE name_id = ?2 AND ?1 = (
    SELECT m.python_version FROM binding b CROSS JOIN module m ON m.id = b.module_id
    WHERE b.id = binding_id)

-- name: summary
SELECT type, asks FROM summary WHERE key = ?

-- name: asks_of_summaries
SELECT key, asks FROM summary

-- name: insert_summary
INSERT OR IGNORE INTO summary VALUES (?, ?, ?)

-- name: delete_summary
DELETE FROM summary WHERE key = ?

-- name: delete_summaries
DELETE FROM summary
