-- The planner would take a range to have thousands of rows.
-- define: OF_REFERENCE likelihood(o.id >= r.first_id, 0.002) AND likelihood(o.id <= r.last_id, 0.002)

-- name: create_views
-- The rows of `import` that hold: the source's if it was read, and otherwise the cache's.
CREATE VIEW _imports AS
SELECT i.module_id, i.position, i.target_id, i.line, i.kind,
    iif(i.found OR i.is_from_source AND EXISTS (
        SELECT 1 FROM module
        WHERE name = (SELECT text FROM term WHERE id = i.target_id)
            AND python_version = (SELECT python_version FROM module WHERE id = i.module_id)),
        1, i.found) AS found
FROM import i
WHERE i.is_from_source OR NOT EXISTS (
    SELECT 1 FROM source WHERE module_id = i.module_id AND NOT flags & ${FILE_UNREADABLE});

CREATE VIEW imports AS
-- An importer and a module that it imports. Of several imports, the one with the strongest kind.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    m.name AS module,                         -- The importer.
    t.text AS target,                         -- The imported module.
    coalesce((SELECT path FROM source WHERE module_id = m.id), m.path,
        (SELECT path FROM entry WHERE id = m.id))
        AS path,                              -- The file that has the import.
    i.line,                                   -- Counts from 1. Null or meaningless if nothing is
                                              -- written, as for builtins.
    i.found,                                  -- 0 if it is no project file, and mypy did not find
                                              -- or follow it; null if mypy did not look for it.
    CASE i.kind
        WHEN ${IMPORT_EAGER} THEN 'eager' WHEN ${IMPORT_DEFERRED} THEN 'deferred'
        WHEN ${IMPORT_TYPING} THEN 'typing' WHEN ${IMPORT_IMPLIED} THEN 'implied'
    END AS kind                               -- eager, deferred (in a function, or under a __main__
                                              -- guard), typing (never runs) or implied (builtins,
                                              -- parent packages, what a plugin adds).
FROM _imports i
JOIN module m ON m.id = i.module_id
JOIN term t ON t.id = i.target_id
WHERE NOT EXISTS (
    SELECT 1 FROM module twin
    CROSS JOIN import stronger ON stronger.module_id = twin.id AND stronger.is_from_source = 1
    WHERE twin.name = m.name AND twin.python_version = m.python_version AND twin.id <> m.id
        AND stronger.target_id = i.target_id
        AND (stronger.kind, twin.is_stub) < (i.kind, m.is_stub));

CREATE VIEW files AS
-- A Python file of the project, whether or not mypy checked it.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    s.path,                                   -- Relative to the project root.
    m.name AS module,                         -- Its module. A stub shares it with its .py file.
    s.flags & ${FILE_CHECKED} <> 0 AS is_checked, -- 1 if the cache has an entry for it.
    CASE WHEN s.flags & ${FILE_CHANGED} THEN 'changed' WHEN s.flags & ${FILE_CURRENT} THEN 'current'
    END AS state,                             -- current, or changed since mypy read it; null if
                                              -- mypy has not checked it.
    s.flags & ${FILE_SCRIPT} <> 0 AS is_script -- 1 if it has a __main__ guard or a #! line.
FROM source s
JOIN module m ON m.id = s.module_id
WHERE s.flags & ${FILE_IN_PROJECT};

CREATE VIEW decorators AS
-- A decorator of a class or a function. Needs the source.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    m.name AS module,                         -- The module of what it decorates.
    substr(b.fullname, b.qualname_at)
        AS qualname,                          -- Its name within the module.
    b.fullname,                               -- module.qualname
    d.position,                               -- Counts from 0, from the top, and on through
                                              -- overloads and a property's setter.
    d.line,                                   -- Counts from 1.
    t.text AS target,                         -- The fullname of the decorator, or of what is called
                                              -- to make it; null if it cannot be told.
    d.text                                    -- As written, without the @.
FROM decorator d
JOIN binding b ON b.id = d.binding_id
JOIN module m ON m.id = b.module_id AND NOT b.flags & ${BINDING_UNCHECKED}
LEFT JOIN term t ON t.id = d.target_id;

CREATE VIEW _occurrences AS
SELECT id,
    user_and_line >> ${OCCURRENCE_LINE_BITS} AS user_id,
    user_and_line & (1 << ${OCCURRENCE_LINE_BITS}) - 1 AS line,
    column_and_use >> ${OCCURRENCE_FLAG_BITS} + ${OCCURRENCE_ROLE_BITS} AS column_offset,
    column_and_use >> ${OCCURRENCE_FLAG_BITS} & (1 << ${OCCURRENCE_ROLE_BITS}) - 1 AS role,
    column_and_use & (1 << ${OCCURRENCE_FLAG_BITS}) - 1 AS flags
FROM occurrence;

CREATE VIEW occurrences AS
-- A place where the project writes a name, local variables aside, and one thing that it may mean.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    s.path,                                   -- Relative to the project root.
    m.name AS module,                         -- The file's module.
    CAST(o.line AS INTEGER) AS line,          -- Counts from 1.
    CAST(o.column_offset AS INTEGER)
        AS column_offset,                     -- Counts UTF-8 bytes from 0.
    n.text AS name,                           -- The name as it stands there.
    who.text AS user,                         -- The function, class or module around it.
    CASE o.role
        WHEN ${USE_CALL} THEN 'call' WHEN ${USE_READ} THEN 'read'
        WHEN ${USE_WRITE} THEN 'write' WHEN ${USE_DEFINITION} THEN 'definition'
        WHEN ${USE_TYPE} THEN 'type' WHEN ${USE_IMPORT} THEN 'import'
        WHEN ${USE_KEYWORD} THEN 'keyword' WHEN ${USE_STRING} THEN 'string'
        WHEN ${USE_IMPLIED} THEN 'implied'
    END AS role,                              -- call, read, write, definition, type, import,
                                              -- keyword, string, or implied: a special method
                                              -- that syntax or a builtin calls.
    t.text AS target                          -- The definition's fullname; null if it cannot be
                                              -- told.
FROM reference r
JOIN _occurrences o ON ${OF_REFERENCE}
JOIN module m ON m.id = r.module_id
JOIN source s ON s.module_id = r.module_id AND s.flags & ${FILE_IN_PROJECT}
JOIN term n ON n.id = r.name_id
JOIN user ON user.module_id = r.module_id AND user.id = o.user_id
JOIN term who ON who.id = user.id
LEFT JOIN term t ON t.id = r.target_id
WHERE o.role <> ${USE_CONSTRUCTION};

CREATE VIEW uses AS
-- A function, class or module of the project, and a definition that it uses.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    m.name AS module,                         -- The user's module.
    who.text AS user,                         -- The fullname of the function, class or module.
    t.text AS target,                         -- The fullname of the definition.
    CAST(coalesce((SELECT text FROM term WHERE id = r.receiver_id) || '.'
            || (SELECT text FROM term WHERE id = r.name_id), t.text) AS TEXT)
        AS via                                -- The name that led there, such as Child.save for an
                                              -- inherited Base.save; otherwise the target.
FROM reference r
JOIN _occurrences o ON ${OF_REFERENCE} AND o.flags & ${OCCURRENCE_IS_FIRST}
JOIN module m ON m.id = r.module_id
JOIN user ON user.module_id = r.module_id AND user.id = o.user_id
JOIN term who ON who.id = user.id
JOIN term t ON t.id = r.target_id
UNION ALL
SELECT m.python_version, m.name, who.text, t.text, (SELECT text FROM term WHERE id = u.written_id)
FROM usage u
JOIN module m ON m.id = u.module_id
JOIN term who ON who.id = u.user_id
JOIN term t ON t.id = u.target_id;

CREATE VIEW definitions AS
-- A class, function, variable or member in a project file as it is now, checked or not.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    m.name AS module,                         -- The module that defines it.
    substr(b.fullname, b.qualname_at)
        AS qualname,                          -- Its name within the module, such as Item.save.
    b.fullname,                               -- module.qualname
    substr(b.fullname, b.name_at) AS name,    -- The last part of that.
    k.name AS kind,                           -- As in `symbols`.
    iif(b.name_at > b.qualname_at, substr(b.fullname, 1, b.name_at - 2), NULL)
        AS parent,                            -- The fullname of the class around it, if any.
    s.path,                                   -- Relative to the project root.
    coalesce((SELECT min(line) FROM decorator WHERE binding_id = b.id AND line < p.line), p.line)
        AS start_line,                        -- That of its first decorator, or else `line`.
    p.line,                                   -- Counts from 1. Null if it may be one of several
                                              -- statements.
    p.line + p.height AS end_line             -- The last line of its statement.
FROM source s
JOIN module m ON m.id = s.module_id
JOIN binding b ON b.module_id = s.module_id
JOIN place p ON p.binding_id = b.id
JOIN kind k ON k.id = b.kind
WHERE s.flags & ${FILE_IN_PROJECT} AND NOT b.flags & ${BINDING_OUTDATED}
    AND NOT p.flags & ${PLACE_IMPORTED};
