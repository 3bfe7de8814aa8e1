-- name: create_views
CREATE VIEW skipped AS
-- A record that is not in the index.
SELECT
    python_version,                           -- The version folder, such as '3.12'.
    record,                                   -- Its place in the cache.
    module,                                   -- The module that it is about, if known.
    CASE e.reason
        WHEN ${SKIP_SUPERSEDED} THEN 'superseded by ' || superseded_by
        WHEN ${SKIP_DELETED} THEN 'its source was deleted'
        WHEN ${SKIP_NO_DATA} THEN 'there is no data record beside it'
        WHEN ${SKIP_VANISHED} THEN 'mypy removed it while it was being read'
        WHEN ${SKIP_CONTESTED} THEN 'another package has a module of that name'
        ELSE data_problem END
        AS reason,                            -- Why it was left out, in words that may change.
    e.reason IS NULL AS is_error,             -- 1 if it could not be read; 0 if it is only out of
                                              -- date.
    CASE e.reason
        WHEN ${SKIP_SUPERSEDED} THEN 'superseded'
        WHEN ${SKIP_DELETED} THEN 'deleted'
        WHEN ${SKIP_NO_DATA} THEN 'no_data'
        WHEN ${SKIP_VANISHED} THEN 'vanished'
        WHEN ${SKIP_CONTESTED} THEN 'superseded'
        ELSE 'unreadable' END
        AS code                               -- superseded, deleted, no_data, vanished or
                                              -- unreadable.
FROM entry e WHERE e.reason IS NOT NULL OR data_problem IS NOT NULL
UNION ALL
SELECT python_version, meta_record, module, meta_problem, 1, 'unreadable'
FROM entry WHERE meta_problem IS NOT NULL;
