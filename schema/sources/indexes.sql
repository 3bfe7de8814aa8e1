-- name: create_early_indexes
-- SQLite uses it only where a query or a view repeats its condition.
CREATE INDEX source_by_path ON source (path) WHERE flags & ${FILE_IN_PROJECT};
CREATE INDEX source_if_changed ON source (path) WHERE flags & ${FILE_CHANGED};
CREATE INDEX reference_by_module ON reference (module_id);

-- name: create_source_indexes
-- After the late ones, once a new index has read most of its sources.
CREATE INDEX reference_by_target ON reference (target_id) WHERE target_id IS NOT NULL;
CREATE INDEX reference_by_name ON reference (name_id);
CREATE INDEX file_mention_by_kind ON file_mention (kind, module_id, items)
    WHERE kind > ${MENTION_WORD}; -- Words are many, and would spread the rest over many pages.
CREATE INDEX dependence_on_libraries ON dependence (libraries) WHERE libraries <> '';
CREATE INDEX user_by_id ON user (id);
CREATE INDEX decorator_by_target ON decorator (target_id);
CREATE INDEX import_by_target ON import (target_id);
CREATE INDEX usage_by_user ON usage (user_id);
CREATE INDEX usage_by_target ON usage (target_id);

INSERT INTO sqlite_stat1 VALUES
    ('source', NULL, '5000'),
    ('source', 'source_by_path', '2500 1'),
    ('source', 'source_if_changed', '10 1'),
    ('place', NULL, '300000'),
    ('written_parameter', 'written_parameter', '100000 3 3 1'),
    ('decorator', 'decorator', '30000 1 1'),
    ('decorator', 'decorator_by_target', '30000 20'),
    ('import', 'import', '50000 10 10 1'),
    ('import', 'import_by_target', '50000 10'),
    ('reference', NULL, '200000'),
    ('reference', 'reference_by_module', '200000 200'),
    ('reference', 'reference_by_target', '200000 5'),
    ('reference', 'reference_by_name', '200000 10'),
    ('occurrence', NULL, '800000'),
    ('user', 'user', '40000 40 1'),
    ('user', 'user_by_id', '40000 1'),
    ('usage', 'usage', '500000 100 8 1'),
    ('usage', 'usage_by_user', '500000 8'),
    ('usage', 'usage_by_target', '500000 10');
