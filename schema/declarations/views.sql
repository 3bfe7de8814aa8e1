-- name: create_views
-- What users query. `mcidx schema` prints the comments inside each view: the first describes a row,
-- and each later one the column that ends its line. A name that starts with _ is private.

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

-- Signatures as Python writes them. Stored, they would be a tenth of the file. group_concat has an
-- order only as a window function, so each list takes that function's value at one of its rows.
-- define: IN_ORDER ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING
CREATE VIEW _signature_texts AS
SELECT s.declaration_id, s.overload, '(' || coalesce((
        SELECT group_concat(
            CASE WHEN p.flags & ${PARAMETER_FOLLOWS_STAR} THEN '*, '
                WHEN p.kind = ${PARAMETER_VAR_POSITIONAL} THEN '*'
                WHEN p.kind = ${PARAMETER_VAR_KEYWORD} THEN '**' ELSE '' END
            || coalesce(n.text, iif(p.flags & ${PARAMETER_IS_SELF}, 'self', '_' || p.position))
            || coalesce(': ' || t.text, '')
            || CASE WHEN NOT p.flags & ${PARAMETER_HAS_DEFAULT} THEN ''
                WHEN t.text IS NULL THEN '=...' ELSE ' = ...' END
            || iif(p.flags & ${PARAMETER_PRECEDES_SLASH}, ', /', ''), ', ')
            OVER (ORDER BY p.position ${IN_ORDER})
        FROM parameter p
        LEFT JOIN term n ON n.id = p.name_id
        LEFT JOIN term t ON t.id = p.type_id
        WHERE p.declaration_id = s.declaration_id AND p.overload = s.overload), '')
    || ')' || coalesce(' -> ' || (SELECT text FROM term WHERE id = s.type_id), '') AS text
FROM signature s;

-- mypy treats a class as a dataclass also if its metaclass or an ancestor has @dataclass_transform.
CREATE VIEW _transformed AS
SELECT b.id
FROM binding b
JOIN module m ON m.id = b.module_id
WHERE EXISTS (
    SELECT 1 FROM ancestor a
    CROSS JOIN binding maker ON maker.fullname = (SELECT text FROM term WHERE id = a.target_id)
    WHERE a.binding_id = b.id AND a.position > 0 AND maker.flags & ${BINDING_TRANSFORMER}
        AND (SELECT python_version FROM module WHERE id = maker.module_id) = m.python_version)
    OR EXISTS (
    SELECT 1 FROM detail x
    CROSS JOIN binding metaclass ON metaclass.fullname = (SELECT text FROM term WHERE id = x.type_id)
    CROSS JOIN ancestor a ON a.binding_id = metaclass.id
    CROSS JOIN binding maker ON maker.fullname = (SELECT text FROM term WHERE id = a.target_id)
    WHERE x.declaration_id = b.declaration_id AND x.role = ${DETAIL_METACLASS}
        AND maker.flags & ${BINDING_TRANSFORMER}
        AND (SELECT python_version FROM module WHERE id = maker.module_id) = m.python_version);

-- On the right of a LEFT JOIN, SQLite copies the whole of a view that is itself a join. With the
-- join kept in here, it copies only these columns, and works out the costly ones when they are used.
CREATE VIEW _definitions AS
SELECT m.python_version, m.name AS module, substr(b.fullname, b.qualname_at) AS qualname,
    b.fullname, substr(b.fullname, b.name_at) AS name, b.id, b.module_id, b.kind, b.flags,
    b.declaration_id, b.qualname_at, b.name_at
FROM binding b
JOIN module m ON m.id = b.module_id AND NOT b.flags & ${BINDING_UNCHECKED}
WHERE b.kind <> ${KIND_CROSS_REF};

CREATE VIEW symbols AS
-- A definition in a module or a class.
SELECT
    b.python_version,                         -- The version folder, such as '3.12'.
    b.module,                                 -- The module that defines it.
    b.qualname,                               -- Its name within the module, such as Item.save.
    b.fullname,                               -- module.qualname; not always unique.
    b.name,                                   -- The last part, such as save.
    (SELECT name FROM kind WHERE id = b.kind)
        AS kind,                              -- class, function, variable, alias, typevar; in a
                                              -- class also method, property, attribute.
    CASE WHEN b.kind NOT IN (${KIND_FUNCTION}, ${KIND_METHOD})
            THEN (SELECT type FROM declaration WHERE id = b.declaration_id)
        WHEN EXISTS (SELECT 1 FROM signature WHERE declaration_id = b.declaration_id AND overload = 1)
            THEN (SELECT 'Overload['
                || group_concat(text, ', ') OVER (ORDER BY overload ${IN_ORDER}) || ']'
            FROM _signature_texts WHERE declaration_id = b.declaration_id)
        ELSE (SELECT text FROM _signature_texts WHERE declaration_id = b.declaration_id)
    END AS type,                              -- A variable's or property's type, an alias's
                                              -- target, a function's signature, a type variable's
                                              -- bound, or a class's declared metaclass.
    (SELECT type_parameters FROM declaration WHERE id = b.declaration_id)
        AS type_parameters,                   -- Of a generic class or alias, such as 'K, V: int'.
    (SELECT value FROM declaration WHERE id = b.declaration_id)
        AS value,                             -- A Final's value, as Python prints it.
    (SELECT deprecation FROM declaration WHERE id = b.declaration_id)
        AS deprecation,                       -- The message of @deprecated.
    b.flags & ${BINDING_PUBLIC} <> 0
        AS is_public,                         -- 1 if __all__ lists it or, without __all__, its own
                                              -- name is not private.
    b.flags & ${BINDING_SYNTHETIC} <> 0
        AS is_synthetic,                      -- 1 if mypy made it up.
    b.flags & ${BINDING_INFERRED} <> 0
        AS is_inferred,                       -- 1 if mypy inferred the type.
    b.flags & ${BINDING_ABSTRACT} <> 0
        AS is_abstract,                       -- 1 for an abstract class or member.
    b.flags & ${BINDING_FINAL} <> 0
        AS is_final,                          -- 1 for Final and @final.
    b.flags & ${BINDING_ASYNC} <> 0
        AS is_async,                          -- 1 for async def.
    b.flags & ${BINDING_STATIC} <> 0
        AS is_static,                         -- 1 for a static method.
    b.flags & ${BINDING_CLASS_METHOD} <> 0
        AS is_classmethod,                    -- 1 for a class method.
    b.flags & ${BINDING_GENERATED} <> 0
        AS is_generated,                      -- 1 if a plugin made it, as a dataclass's __init__.
    b.flags & ${BINDING_DEPRECATED} <> 0
        AS is_deprecated,                     -- 1 for @deprecated.
    b.flags & ${BINDING_PROTOCOL} <> 0
        AS is_protocol,                       -- 1 for a Protocol.
    b.flags & ${BINDING_ENUM} <> 0
        AS is_enum,                           -- 1 for an enum.
    iif(b.flags & ${BINDING_DATACLASS}, NOT EXISTS (SELECT 1 FROM _transformed WHERE id = b.id), 0)
        AS is_dataclass,                      -- 1 for a dataclass, but not for a pydantic model.
    b.flags & ${BINDING_NAMED_TUPLE} <> 0
        AS is_namedtuple,                     -- 1 for a named tuple.
    b.flags & ${BINDING_TYPED_DICT} <> 0
        AS is_typeddict,                      -- 1 for a TypedDict.
    (SELECT origin FROM entry WHERE id = b.module_id)
        AS origin,                            -- project, third_party or stdlib.
    iif(b.name_at > b.qualname_at, substr(b.fullname, 1, b.name_at - 2), NULL)
        AS parent,                            -- The fullname of the class around it, or null.
    (SELECT path FROM source WHERE module_id = b.module_id)
        AS path,                              -- Its source, from the project root if it is inside
                                              -- that. Null without the source, as are the next two.
    (SELECT line FROM place WHERE binding_id = b.id)
        AS line,                              -- Counts from 1; null if it is in doubt.
    (SELECT line + height FROM place WHERE binding_id = b.id)
        AS end_line                           -- The last line of its statement.
FROM _definitions b;

-- The kind of the term `t` in the version of the module `m`, if it is a module or a definition at
-- the top of one. Any other target of a link has a resolved link.
-- define: PLAIN_KIND coalesce(
--     (SELECT ${KIND_MODULE} FROM module
--      WHERE name = t.text AND python_version = m.python_version AND is_checked),
--     (SELECT top.kind FROM binding top CROSS JOIN module home ON home.id = top.module_id
--      WHERE top.fullname = t.text AND top.name_at = top.qualname_at
--          AND top.kind <> ${KIND_CROSS_REF} AND home.python_version = m.python_version
--          AND NOT top.flags & ${BINDING_UNCHECKED}))

CREATE VIEW cross_refs AS
-- An imported name: a link to a definition elsewhere.
SELECT
    m.python_version,                         -- The version folder, such as '3.12'.
    m.name AS module,                         -- The module that holds the link.
    substr(b.fullname, b.qualname_at)
        AS qualname,                          -- The name that it binds there.
    b.fullname,                               -- module.qualname
    substr(b.fullname, b.name_at) AS name,    -- The last part.
    t.text AS target,                         -- The fullname of the final definition.
    (SELECT name FROM kind WHERE id = coalesce(
        ${PLAIN_KIND},
        (SELECT kind FROM resolved_link WHERE python_version = m.python_version AND target_id = t.id)
    )) AS target_kind,                        -- module, or the definition's kind; null if it is not
                                              -- in the index.
    b.flags & ${BINDING_PUBLIC} <> 0
        AS is_public                          -- 1 if `from module import *` gives it.
FROM binding b
JOIN module m ON m.id = b.module_id AND NOT b.flags & ${BINDING_UNCHECKED}
JOIN term t ON t.id = b.target_id
WHERE b.kind = ${KIND_CROSS_REF};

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
JOIN module m ON m.id = b.module_id AND NOT b.flags & ${BINDING_UNCHECKED}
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
JOIN module m ON m.id = b.module_id AND NOT b.flags & ${BINDING_UNCHECKED}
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
JOIN module m ON m.id = b.module_id AND NOT b.flags & ${BINDING_UNCHECKED}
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
        WHEN ${PARAMETER_POSITIONAL_ONLY} THEN 'positional_only'
        WHEN ${PARAMETER_POSITIONAL} THEN 'positional'
        WHEN ${PARAMETER_VAR_POSITIONAL} THEN 'var_positional'
        WHEN ${PARAMETER_KEYWORD_ONLY} THEN 'keyword_only'
        WHEN ${PARAMETER_VAR_KEYWORD} THEN 'var_keyword'
    END AS kind,                              -- positional_only, positional, var_positional,
                                              -- keyword_only or var_keyword.
    p.flags & ${PARAMETER_HAS_DEFAULT} <> 0
        AS has_default,                       -- 1 if it may be left out.
    p.flags & ${PARAMETER_IS_SELF} <> 0
        AS is_self,                           -- 1 for self and cls.
    (SELECT text FROM term
     WHERE id = CASE WHEN p.flags & ${PARAMETER_HAS_RECEIVER_TYPE} THEN b.receiver_id ELSE p.type_id END)
        AS type,                              -- Null if it is not annotated.
    (SELECT w.default_value FROM written_parameter w
     WHERE p.flags & ${PARAMETER_HAS_DEFAULT} AND w.binding_id = b.id AND w.overload = p.overload
         AND w.position = p.position AND coalesce(n.text, w.name) = w.name)
        AS default_value                      -- As it is written; null without the source.
FROM binding b
JOIN module m ON m.id = b.module_id AND NOT b.flags & ${BINDING_UNCHECKED}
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
JOIN module m ON m.id = b.module_id AND NOT b.flags & ${BINDING_UNCHECKED}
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
        WHEN ${ROLE_PARAMETER} THEN 'parameter' WHEN ${ROLE_RETURN} THEN 'return'
        WHEN ${ROLE_TYPE} THEN 'type' WHEN ${ROLE_ALIAS} THEN 'alias' WHEN ${ROLE_BASE} THEN 'base'
    END AS role,                              -- parameter, return, type, alias or base.
    t.text AS target                          -- The fullname of the class or alias.
FROM binding b
JOIN module m ON m.id = b.module_id AND NOT b.flags & ${BINDING_UNCHECKED}
JOIN mention r ON r.declaration_id = b.declaration_id
JOIN term t ON t.id = r.target_id;

CREATE VIEW _declared AS
SELECT m.python_version, m.name AS module, substr(b.fullname, b.qualname_at) AS qualname,
    b.fullname, b.declaration_id
FROM binding b
JOIN module m ON m.id = b.module_id AND NOT b.flags & ${BINDING_UNCHECKED};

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
