-- Terms and declarations are shared, so an update must find those whose last user it deleted: what
-- is gone from the project must be gone from the file.

-- name: note_deletions
CREATE TEMP TABLE loose_term (id INTEGER NOT NULL PRIMARY KEY) WITHOUT ROWID;
CREATE TEMP TABLE loose_declaration (id INTEGER NOT NULL PRIMARY KEY) WITHOUT ROWID;
CREATE TEMP TRIGGER binding_deleted AFTER DELETE ON main.binding BEGIN
    INSERT OR IGNORE INTO loose_term VALUES (old.target_id), (old.receiver_id);
    INSERT OR IGNORE INTO loose_declaration VALUES (old.declaration_id);
END;
CREATE TEMP TRIGGER ancestor_deleted AFTER DELETE ON main.ancestor BEGIN
    INSERT OR IGNORE INTO loose_term VALUES (old.target_id);
END;
CREATE TEMP TRIGGER mention_deleted AFTER DELETE ON main.mention BEGIN
    INSERT OR IGNORE INTO loose_term VALUES (old.target_id);
END;
CREATE TEMP TRIGGER import_deleted AFTER DELETE ON main.import BEGIN
    INSERT OR IGNORE INTO loose_term VALUES (old.target_id);
END;
CREATE TEMP TRIGGER base_deleted AFTER DELETE ON main.base BEGIN
    INSERT OR IGNORE INTO loose_term VALUES (old.target_id), (old.type_id);
END;
CREATE TEMP TRIGGER signature_deleted AFTER DELETE ON main.signature BEGIN
    INSERT OR IGNORE INTO loose_term VALUES (old.type_id);
END;
CREATE TEMP TRIGGER parameter_deleted AFTER DELETE ON main.parameter BEGIN
    INSERT OR IGNORE INTO loose_term VALUES (old.name_id), (old.type_id);
END;
CREATE TEMP TRIGGER dict_key_deleted AFTER DELETE ON main.dict_key BEGIN
    INSERT OR IGNORE INTO loose_term VALUES (old.type_id);
END;
CREATE TEMP TRIGGER detail_deleted AFTER DELETE ON main.detail BEGIN
    INSERT OR IGNORE INTO loose_term VALUES (old.type_id);
END;
CREATE TEMP TRIGGER resolved_link_deleted AFTER DELETE ON main.resolved_link BEGIN
    INSERT OR IGNORE INTO loose_term VALUES (old.target_id);
END;
CREATE TEMP TRIGGER decorator_deleted AFTER DELETE ON main.decorator BEGIN
    INSERT OR IGNORE INTO loose_term VALUES (old.name_id), (old.target_id);
END;
CREATE TEMP TRIGGER reference_deleted AFTER DELETE ON main.reference BEGIN
    INSERT OR IGNORE INTO loose_term VALUES (old.name_id), (old.target_id), (old.receiver_id);
END;
CREATE TEMP TRIGGER user_deleted AFTER DELETE ON main.user BEGIN
    INSERT OR IGNORE INTO loose_term VALUES (old.id);
END;
CREATE TEMP TRIGGER decorator_changed AFTER UPDATE ON main.decorator BEGIN
    INSERT OR IGNORE INTO loose_term VALUES (old.target_id);
END;

-- name: delete_orphaned_declarations
DELETE FROM loose_declaration
WHERE EXISTS (SELECT 1 FROM binding WHERE declaration_id = loose_declaration.id);
DELETE FROM declaration WHERE id IN loose_declaration;
DELETE FROM signature WHERE declaration_id IN loose_declaration;
DELETE FROM parameter WHERE declaration_id IN loose_declaration;
DELETE FROM base WHERE declaration_id IN loose_declaration;
DELETE FROM dict_key WHERE declaration_id IN loose_declaration;
DELETE FROM detail WHERE declaration_id IN loose_declaration;
DELETE FROM mention WHERE declaration_id IN loose_declaration;
-- The columns that have an index settle most terms.
DELETE FROM loose_term WHERE EXISTS (SELECT 1 FROM reference WHERE name_id = loose_term.id)
    OR EXISTS (SELECT 1 FROM reference WHERE target_id = loose_term.id)
    OR EXISTS (SELECT 1 FROM user WHERE user.id = loose_term.id)
    OR EXISTS (SELECT 1 FROM binding WHERE target_id = loose_term.id)
    OR EXISTS (SELECT 1 FROM ancestor WHERE target_id = loose_term.id)
    OR EXISTS (SELECT 1 FROM mention WHERE target_id = loose_term.id)
    OR EXISTS (SELECT 1 FROM import WHERE target_id = loose_term.id)
    OR EXISTS (SELECT 1 FROM base WHERE target_id = loose_term.id)
    OR EXISTS (SELECT 1 FROM parameter WHERE name_id = loose_term.id)
    OR EXISTS (SELECT 1 FROM decorator WHERE target_id = loose_term.id);

-- name: has_loose_terms
SELECT 1 FROM loose_term

-- name: delete_orphaned_terms
-- Each of these reads a whole table.
DELETE FROM term WHERE id IN (
    SELECT id FROM loose_term
    EXCEPT SELECT receiver_id FROM binding WHERE +receiver_id IN loose_term
    EXCEPT SELECT type_id FROM base WHERE +type_id IN loose_term
    EXCEPT SELECT type_id FROM signature WHERE +type_id IN loose_term
    EXCEPT SELECT type_id FROM parameter WHERE +type_id IN loose_term
    EXCEPT SELECT type_id FROM dict_key WHERE +type_id IN loose_term
    EXCEPT SELECT type_id FROM detail WHERE +type_id IN loose_term
    EXCEPT SELECT target_id FROM resolved_link WHERE +target_id IN loose_term
    EXCEPT SELECT name_id FROM decorator WHERE +name_id IN loose_term
    EXCEPT SELECT receiver_id FROM reference WHERE +receiver_id IN loose_term);
