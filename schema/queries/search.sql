-- For search.

-- name: search_definitions
-- matches() is the pattern, from src/query/navigate/search.c.
SELECT ${SYMBOL} FROM binding b CROSS JOIN module m ON m.id = b.module_id
WHERE b.kind <> ${KIND_CROSS_REF} AND b.flags & (${BINDING_SYNTHETIC} | ${BINDING_FOREIGN}) = 0
    AND matches(b.fullname) AND m.python_version = ?
