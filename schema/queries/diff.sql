-- For telling a module that is gone from one that mypy had no reason to read.

-- name: has_project_module
SELECT EXISTS (SELECT 1 FROM modules WHERE origin = 'project' AND python_version = ?)

-- name: is_imported_in_vain
SELECT EXISTS (SELECT 1 FROM imports WHERE target = ?1 AND NOT found AND python_version = ?2)
