-- name: create_views
CREATE VIEW modules AS
-- A module.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    m.name,                                   -- Its dotted name.
    coalesce(m.path, e.path) AS path,         -- Its source, as mypy saw it.
    m.is_stub,                                -- 1 for a .pyi file.
    e.mypy_version,                           -- The release that wrote it; null without a meta.
    e.origin                                  -- project, third_party or stdlib.
FROM module m
JOIN entry e ON e.id = m.id;

-- Signatures as Python writes them. Stored, they would be a tenth of the file.
CREATE VIEW _signature_texts AS
SELECT s.declaration_id, '(' || coalesce((
        SELECT group_concat(
            CASE WHEN p.flags & ${PARAMETER_FOLLOWS_STAR} THEN '*, ' WHEN p.kind = ${PARAMETER_VAR_POSITIONAL} THEN '*' WHEN p.kind = ${PARAMETER_VAR_KEYWORD} THEN '**'
                ELSE '' END
            || coalesce(n.text, iif(p.flags & 2, 'self', '_' || p.position))
            || coalesce(': ' || t.text, '')
            || CASE WHEN NOT p.flags & 1 THEN '' WHEN t.text IS NULL THEN '=...' ELSE ' = ...' END
            || iif(p.flags & 16, ', /', ''), ', ')
        FROM parameter p
        LEFT JOIN term n ON n.id = p.name_id
        LEFT JOIN term t ON t.id = p.type_id
        WHERE p.declaration_id = s.declaration_id AND p.overload = s.overload), '')
    || ')' || coalesce(' -> ' || (SELECT text FROM term WHERE id = s.type_id), '') AS text
FROM signature s;

CREATE VIEW symbols AS
-- A definition in a module or a class.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    m.name AS module,                         -- The module that defines it.
    substr(b.fullname, b.qualname_at)
        AS qualname,                          -- Its name within the module, such as Item.save.
    b.fullname,                               -- module.qualname; not always unique.
    substr(b.fullname, b.name_at) AS name,    -- The last part, such as save.
    (SELECT name FROM kind WHERE id = b.kind)
        AS kind,                              -- class, function, variable, alias, typevar; in a
                                              -- class also method, property, attribute.
    CASE WHEN b.kind NOT IN (2, 6) THEN d.type ELSE (
        SELECT iif(count(*) > 1, 'Overload[', '') || group_concat(text, ', ')
            || iif(count(*) > 1, ']', '')
        FROM _signature_texts WHERE declaration_id = d.id)
    END AS type,                              -- A variable's or property's type, an alias's
                                              -- target, a function's signature, a type variable's
                                              -- bound, or a class's declared metaclass.
    d.type_parameters,                        -- Of a generic class or alias, such as 'K, V: int'.
    d.value,                                  -- A Final's value, as Python prints it.
    d.deprecation,                            -- The message of @deprecated.
    b.flags & 1 AS is_public,                 -- 1 if __all__ lists it or, without __all__, its own
                                              -- name is not private.
    b.flags >> 2 & 1 AS is_synthetic,         -- 1 if mypy made it up.
    b.flags >> 4 & 1 AS is_inferred,          -- 1 if mypy inferred the type.
    b.flags >> 6 & 1 AS is_abstract,          -- 1 for an abstract class or member.
    b.flags >> 7 & 1 AS is_final,             -- 1 for Final and @final.
    b.flags >> 8 & 1 AS is_async,             -- 1 for async def.
    b.flags >> 9 & 1 AS is_static,            -- 1 for a static method.
    b.flags >> 10 & 1 AS is_classmethod,      -- 1 for a class method.
    b.flags >> 13 & 1 AS is_generated,        -- 1 if a plugin made it, as a dataclass's __init__.
    b.flags >> 15 & 1 AS is_deprecated,       -- 1 for @deprecated.
    b.flags >> 16 & 1 AS is_protocol,         -- 1 for a Protocol.
    b.flags >> 17 & 1 AS is_enum,             -- 1 for an enum.
    b.flags >> 18 & 1 AS is_dataclass,        -- 1 for a dataclass.
    b.flags >> 19 & 1 AS is_namedtuple,       -- 1 for a named tuple.
    b.flags >> 20 & 1 AS is_typeddict         -- 1 for a TypedDict.
FROM binding b
JOIN module m ON m.id = b.module_id
LEFT JOIN declaration d ON d.id = b.declaration_id
WHERE b.kind <> 0;

-- The bindings that mypy finds by fullname: it looks only in the longest prefix that is a module.
CREATE VIEW _loadable AS
SELECT m.python_version, b.fullname, b.kind, b.target_id
FROM binding b
JOIN module m ON m.id = b.module_id
WHERE b.name_at = b.qualname_at OR NOT EXISTS (
    SELECT 1 FROM module longer
    WHERE longer.name > m.name AND longer.name < b.fullname
        AND longer.python_version = m.python_version
        AND substr(b.fullname, 1, length(longer.name) + 1) = longer.name || '.');

-- target_kind is worked out when asked for, so no update can leave it stale. The last branch follows
-- links to links, which only a cache from several runs has.
CREATE VIEW cross_refs AS
-- An imported name: a link to a definition elsewhere.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    m.name AS module,                         -- The module that holds the link.
    substr(b.fullname, b.qualname_at)
        AS qualname,                          -- The name that it binds there.
    b.fullname,                               -- module.qualname
    substr(b.fullname, b.name_at) AS name,    -- The last part.
    t.text AS target,                         -- The fullname that it links to, as stored.
    (SELECT name FROM kind WHERE id = coalesce(
        (SELECT 9 FROM module WHERE name = t.text AND python_version = m.python_version),
        (SELECT kind FROM _loadable
         WHERE fullname = t.text AND python_version = m.python_version AND kind <> 0),
        (WITH RECURSIVE chain (name, kind) AS (
            SELECT t.text, 0
            UNION
            SELECT next.text, coalesce(
                (SELECT 9 FROM module
                 WHERE name = next.text AND python_version = m.python_version AND l.kind = 0),
                l.kind)
            FROM chain
            JOIN _loadable l ON l.fullname = chain.name AND l.python_version = m.python_version
            LEFT JOIN term next ON next.id = l.target_id
            WHERE chain.kind = 0)
         SELECT max(kind) FROM chain)
    )) AS target_kind,                        -- module, or the definition's kind; null if it is not
                                              -- in the index.
    b.flags & 1 AS is_public                  -- 1 if `from module import *` gives it.
FROM binding b
JOIN module m ON m.id = b.module_id
JOIN term t ON t.id = b.target_id
WHERE b.kind = 0;

CREATE VIEW bases AS
-- A direct base of a class.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    m.name AS module,                         -- The class's module.
    substr(b.fullname, b.qualname_at)
        AS qualname,                          -- Its name within the module.
    b.fullname,                               -- module.qualname
    s.position,                               -- Counts from 0.
    t.text AS base,                           -- The base's fullname.
    (SELECT text FROM term WHERE id = s.type_id)
        AS type                               -- The base with its type arguments.
FROM binding b
JOIN module m ON m.id = b.module_id
JOIN base s ON s.declaration_id = b.declaration_id
JOIN term t ON t.id = s.target_id;

CREATE VIEW mro AS
-- A class in the method resolution order of a class.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    m.name AS module,                         -- The class's module.
    substr(b.fullname, b.qualname_at)
        AS qualname,                          -- Its name within the module.
    b.fullname,                               -- module.qualname
    a.position,                               -- 0 is the class itself.
    t.text AS ancestor                        -- The ancestor's fullname.
FROM binding b
JOIN module m ON m.id = b.module_id
JOIN ancestor a ON a.binding_id = b.id
JOIN term t ON t.id = a.target_id;

CREATE VIEW signatures AS
-- A function or method; each overload, without the implementation.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    m.name AS module,                         -- The function's module.
    substr(b.fullname, b.qualname_at)
        AS qualname,                          -- Its name within the module.
    b.fullname,                               -- module.qualname
    s.overload,                               -- Counts from 0.
    (SELECT text FROM term WHERE id = s.type_id)
        AS return_type,                       -- Null if it is not annotated.
    s.type_parameters,                        -- Its own type variables, such as 'T: int'.
    s.deprecation                             -- The message of @deprecated on this signature.
FROM binding b
JOIN module m ON m.id = b.module_id
JOIN signature s ON s.declaration_id = b.declaration_id;

CREATE VIEW parameters AS
-- A parameter of a signature.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    m.name AS module,                         -- The function's module.
    substr(b.fullname, b.qualname_at)
        AS qualname,                          -- Its name within the module.
    b.fullname,                               -- module.qualname
    p.overload,                               -- The signature's number.
    p.position,                               -- Counts from 0.
    n.text AS name,                           -- Null if it is positional-only: mypy keeps no name.
    CASE p.kind
        WHEN 0 THEN 'positional_only' WHEN 1 THEN 'positional' WHEN 2 THEN 'var_positional'
        WHEN 3 THEN 'keyword_only' WHEN 4 THEN 'var_keyword'
    END AS kind,                              -- positional_only, positional, var_positional,
                                              -- keyword_only or var_keyword.
    p.flags & 1 AS has_default,               -- 1 if it may be left out.
    p.flags >> 1 & 1 AS is_self,              -- 1 for self and cls.
    (SELECT text FROM term
     WHERE id = CASE WHEN p.flags & 4 THEN b.receiver_id ELSE p.type_id END)
        AS type                               -- Null if it is not annotated.
FROM binding b
JOIN module m ON m.id = b.module_id
JOIN parameter p ON p.declaration_id = b.declaration_id
LEFT JOIN term n ON n.id = p.name_id;

CREATE VIEW typeddict_keys AS
-- A key of a TypedDict, inherited ones included.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    m.name AS module,                         -- The TypedDict's module.
    substr(b.fullname, b.qualname_at)
        AS qualname,                          -- Its name within the module.
    b.fullname,                               -- module.qualname
    k.name,                                   -- The key.
    (SELECT text FROM term WHERE id = k.type_id)
        AS type,                              -- The type of its value.
    k.is_required,                            -- 0 for NotRequired and total=False.
    k.is_readonly                             -- 1 for ReadOnly.
FROM binding b
JOIN module m ON m.id = b.module_id
JOIN dict_key k ON k.declaration_id = b.declaration_id;

CREATE VIEW type_refs AS
-- A class or alias that a symbol's types name, self and cls aside.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    m.name AS module,                         -- The symbol's module.
    substr(b.fullname, b.qualname_at)
        AS qualname,                          -- Its name within the module.
    b.fullname,                               -- module.qualname
    CASE r.role
        WHEN 0 THEN 'parameter' WHEN 1 THEN 'return' WHEN 2 THEN 'type' WHEN 3 THEN 'alias'
        WHEN 4 THEN 'base'
    END AS role,                              -- parameter, return, type, alias or base.
    t.text AS target                          -- The fullname of the class or alias.
FROM binding b
JOIN module m ON m.id = b.module_id
JOIN mention r ON r.declaration_id = b.declaration_id
JOIN term t ON t.id = r.target_id;

CREATE VIEW _declared AS
SELECT m.python_version, m.name AS module, substr(b.fullname, b.qualname_at) AS qualname,
    b.fullname, b.declaration_id
FROM binding b
JOIN module m ON m.id = b.module_id;

CREATE VIEW any_types AS
-- A place where a symbol's type is or holds Any, and one cause. Aliases are not looked into.
SELECT
    python_version,                           -- The version folder, such as '3.12'.
    module,                                   -- The symbol's module.
    qualname,                                 -- Its name within the module.
    fullname,                                 -- module.qualname
    'parameter' AS role,                      -- parameter, return, type, base or key.
    x.overload,                               -- The signature's number, if it is in one.
    (SELECT text FROM term WHERE id = x.name_id)
        AS place,                             -- The name of the parameter, base or key.
    c.name AS cause                           -- no_annotation, bare_generic, missing_import, error
                                              -- or explicit.
FROM _declared b JOIN parameter x ON x.declaration_id = b.declaration_id
CROSS JOIN cause c ON x.any_causes & c.bit AND x.any_causes <> 0
UNION ALL
SELECT python_version, module, qualname, fullname, 'return', x.overload, NULL, c.name
FROM _declared b JOIN signature x ON x.declaration_id = b.declaration_id
CROSS JOIN cause c ON x.any_causes & c.bit AND x.any_causes <> 0
UNION ALL
SELECT python_version, module, qualname, fullname, 'type', NULL, NULL, c.name
FROM _declared b JOIN declaration x ON x.id = b.declaration_id
CROSS JOIN cause c ON x.any_causes & c.bit AND x.any_causes <> 0
UNION ALL
SELECT python_version, module, qualname, fullname, 'base', NULL,
    (SELECT text FROM term WHERE id = x.target_id), c.name
FROM _declared b JOIN base x ON x.declaration_id = b.declaration_id
CROSS JOIN cause c ON x.any_causes & c.bit AND x.any_causes <> 0
UNION ALL
SELECT python_version, module, qualname, fullname, 'key', NULL, x.name, c.name
FROM _declared b JOIN dict_key x ON x.declaration_id = b.declaration_id
CROSS JOIN cause c ON x.any_causes & c.bit AND x.any_causes <> 0;

CREATE VIEW diagnostics AS
-- An error or a note that mypy stored, as it does from 1.19.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    m.name AS module,                         -- The module that it is about.
    d.line,                                   -- Counts from 1; null if unknown.
    d.column_offset,                          -- Counts from 0; null if unknown.
    d.severity,                               -- error or note.
    d.code,                                   -- Such as arg-type.
    d.message                                 -- What mypy says.
FROM diagnostic d
JOIN module m ON m.id = d.module_id;
