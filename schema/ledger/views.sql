-- name: create_views
CREATE VIEW skipped AS
-- A record that is not in the index.
SELECT
    python_version,                           -- The version folder, such as '3.12'.
    record,                                   -- Its place in the cache.
    module,                                   -- The module that it is about, if known.
    coalesce(reason, data_problem) AS reason, -- Why it was left out.
    reason IS NULL AS is_error                -- 1 if it could not be read; 0 if it is only out of
                                              -- date.
FROM entry WHERE coalesce(reason, data_problem) IS NOT NULL
UNION ALL
SELECT python_version, meta_record, module, meta_problem, 1
FROM entry WHERE meta_problem IS NOT NULL;
