-- For names as people type them. Each takes a text and a Python version.

-- name: modules_ending_in
SELECT name FROM module WHERE substr(name, -length(?1) - 1) = '.' || ?1 AND python_version = ?2
    AND NOT is_shadowed

-- name: is_imported
SELECT 1 FROM imports WHERE target = ?1 AND python_version = ?2
