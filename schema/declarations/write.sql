-- The statements that fill and update an index. src/store/inserter.c repeats the last bracket of an
-- insert, to send many rows at a time. Ids that are left out count up from the table's highest,
-- which SQLite appends fastest; the writer counts along. An error ends the build, so OR FAIL spares
-- SQLite getting ready to undo each statement.

-- name: begin_writing
-- The file is private until it is complete and synced, so it needs no journal and no locks.
PRAGMA page_size = 32768; -- a large build is a tenth faster than with 8192
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA secure_delete = ON; -- or else a free page may never be written, and so have no seal
PRAGMA cache_size = -8000;
BEGIN;

-- name: begin_appending
-- A new index grows at the ends of its trees, so it needs few pages at a time.
PRAGMA cache_size = -2000

-- name: narrow_cache
-- SQLite sorts a new index in runs of this size, and is a third quicker if one fits the CPU's cache.
PRAGMA cache_size = -1000

-- name: widen_cache
-- For names from sources, which go all over the indexes.
PRAGMA cache_size = -16000

-- name: commit
COMMIT

-- name: page_counts
SELECT page_count, freelist_count, (SELECT packed_pages FROM build)
FROM pragma_page_count, pragma_freelist_count

-- name: highest_ids
SELECT (SELECT max(id) FROM binding), (SELECT max(id) FROM term), (SELECT max(id) FROM declaration)

-- name: term_id
SELECT id FROM term WHERE text = ?

-- name: all_declarations
SELECT id, digest FROM declaration

-- name: insert_module
INSERT OR FAIL INTO module (id, python_version, name, path, is_stub, symbol_count, cross_ref_count)
VALUES (?, ?, ?, ?, ?, ?, ?)

-- name: insert_term
INSERT OR FAIL INTO term (text) VALUES (?)

-- name: insert_binding
INSERT OR FAIL INTO binding (module_id, kind, flags, declaration_id, target_id, receiver_id, qualname_at,
    name_at, fullname)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)

-- name: insert_ancestor
INSERT OR FAIL INTO ancestor (binding_id, position, target_id) VALUES (?, ?, ?)

-- name: insert_declaration
INSERT OR FAIL INTO declaration (digest, any_causes, type_parameters, variances, value, deprecation, type)
VALUES (?, ?, ?, ?, ?, ?, ?)

-- name: insert_signature
INSERT OR FAIL INTO signature (declaration_id, overload, type_id, any_causes, type_parameters, deprecation)
VALUES (?, ?, ?, ?, ?, ?)

-- name: insert_parameter
INSERT OR FAIL INTO parameter (declaration_id, overload, position, name_id, kind, flags, type_id,
    any_causes)
VALUES (?, ?, ?, ?, ?, ?, ?, ?)

-- name: insert_base
INSERT OR FAIL INTO base (declaration_id, position, target_id, type_id, any_causes) VALUES (?, ?, ?, ?, ?)

-- name: insert_dict_key
INSERT OR FAIL INTO dict_key (declaration_id, position, name, is_required, is_readonly, type_id, any_causes)
VALUES (?, ?, ?, ?, ?, ?, ?)

-- name: insert_detail
INSERT OR FAIL INTO detail (declaration_id, role, overload, type_id, any_causes) VALUES (?, ?, ?, ?, ?)

-- name: insert_mention
INSERT OR IGNORE INTO mention (declaration_id, role, target_id) VALUES (?, ?, ?)

-- name: insert_import
INSERT OR FAIL INTO import (module_id, position, target_id, line, found, kind) VALUES (?, ?, ?, ?, ?, ?)

-- name: insert_diagnostic
INSERT OR FAIL INTO diagnostic (module_id, position, line, column_offset, severity, code, message)
VALUES (?, ?, ?, ?, ?, ?, ?)

-- name: delete_module_data
DELETE FROM ancestor WHERE binding_id IN (SELECT id FROM binding WHERE module_id = ?1);
DELETE FROM binding WHERE module_id = ?1;
DELETE FROM module WHERE id = ?1;

-- name: delete_module_meta
DELETE FROM import WHERE module_id = ?1 AND is_from_source = 0;
DELETE FROM diagnostic WHERE module_id = ?1;

-- name: vacuum
VACUUM

-- name: set_packed
UPDATE build SET packed_pages = (SELECT page_count FROM pragma_page_count)

-- name: attach_old
ATTACH ? AS old

-- name: detach_old
DETACH old

-- name: read_format
PRAGMA user_version
