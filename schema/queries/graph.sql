-- For deps, why and cycles.

-- name: all_imports
SELECT module, target, line, found, kind FROM imports WHERE python_version = ?
