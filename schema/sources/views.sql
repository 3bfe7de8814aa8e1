-- name: create_views
CREATE VIEW imports AS
-- A module that a module imports, once, with the line of one import of it.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    m.name AS module,                         -- The importer.
    t.text AS target,                         -- The imported module.
    i.line,                                   -- Counts from 1. It means nothing for builtins.
    i.found,                                  -- 0 if mypy did not find it, or did not follow it.
    CASE i.kind
        WHEN ${IMPORT_EAGER} THEN 'eager' WHEN ${IMPORT_DEFERRED} THEN 'deferred'
        WHEN ${IMPORT_TYPING} THEN 'typing' WHEN ${IMPORT_IMPLIED} THEN 'implied'
    END AS kind                               -- eager, deferred (in a function), typing (under
                                              -- TYPE_CHECKING) or implied (builtins, parent
                                              -- packages).
FROM import i
JOIN module m ON m.id = i.module_id
JOIN term t ON t.id = i.target_id;

CREATE VIEW uses AS
-- A name that a function or a module body uses. Needs mypy --cache-fine-grained.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    m.name AS module,                         -- The user's module.
    who.text AS user,                         -- The fullname of the function, method or module.
    t.text AS target,                         -- The fullname of the definition.
    (SELECT text FROM term WHERE id = u.written_id)
        AS via                                -- The name that led there, such as a subclass's.
FROM usage u
JOIN module m ON m.id = u.module_id
JOIN term who ON who.id = u.user_id
JOIN term t ON t.id = u.target_id;
