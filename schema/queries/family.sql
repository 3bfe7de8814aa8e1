-- For families, protocols and hierarchies. Each takes a name and a Python version.

-- define: DESCENDANTS term t CROSS JOIN ancestor a ON a.target_id = t.id AND a.position > 0
--     CROSS JOIN binding b ON b.id = a.binding_id AND b.kind = ${KIND_CLASS}
--     CROSS JOIN module m ON m.id = b.module_id

-- name: descendants
SELECT b.id, b.flags, b.fullname FROM ${DESCENDANTS}
WHERE t.text = ?1 AND m.python_version = ?2

-- name: class_with_only_base
-- It takes only an id. The base is null unless there is just one.
SELECT ${SYMBOL}, (SELECT iif(count(*) = 1, target_id, NULL) FROM base s
    WHERE s.declaration_id = b.declaration_id)
FROM binding b WHERE b.id = ?

-- name: descendants_with_bases
SELECT ${SYMBOL}, (SELECT text FROM term WHERE id = s.target_id) FROM ${DESCENDANTS}
CROSS JOIN base s ON s.declaration_id = b.declaration_id
WHERE t.text = ?1 AND m.python_version = ?2

-- name: classes_with_member
-- Those whose own table has the name, and that have all the flags in ?3.
SELECT ${SYMBOL} FROM binding member CROSS JOIN module m ON m.id = member.module_id
CROSS JOIN binding b ON b.module_id = member.module_id AND substr(b.fullname, b.qualname_at)
    = substr(member.fullname, member.qualname_at, member.name_at - member.qualname_at - 1)
WHERE substr(member.fullname, member.name_at) = ?1 AND m.python_version = ?2
    AND member.name_at > member.qualname_at AND b.kind = ${KIND_CLASS} AND b.flags & ?3 = ?3
ORDER BY b.fullname

-- name: protocols
-- It takes only the version.
SELECT ${SYMBOL} FROM binding b CROSS JOIN module m ON m.id = b.module_id
WHERE b.kind = ${KIND_CLASS} AND b.flags & ${BINDING_PROTOCOL} AND m.python_version = ?
ORDER BY b.fullname

-- name: count_bindings_named
-- Of any version, so it takes only the name.
SELECT count(*) FROM binding WHERE substr(fullname, name_at) = ?

-- name: has_namesake
-- Whether the name is that of a member other than ?3.
SELECT 1 FROM binding b CROSS JOIN module m ON m.id = b.module_id
WHERE substr(b.fullname, b.name_at) = ?1 AND m.python_version = ?2 AND b.fullname <> ?3
    AND b.name_at > b.qualname_at AND NOT b.flags & ${BINDING_OUTDATED}
LIMIT 1

-- name: entries_named
SELECT ${SYMBOL} FROM binding b CROSS JOIN module m ON m.id = b.module_id
WHERE substr(b.fullname, b.name_at) = ?1 AND m.python_version = ?2 AND b.kind <> ${KIND_CROSS_REF}
ORDER BY b.fullname

-- name: members_named
SELECT ${SYMBOL} FROM binding b CROSS JOIN module m ON m.id = b.module_id
WHERE substr(b.fullname, b.name_at) = ?1 AND m.python_version = ?2 AND b.name_at > b.qualname_at
