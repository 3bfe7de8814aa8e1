-- name: create_late_indexes
CREATE INDEX import_by_target ON import (target_id);
CREATE INDEX usage_by_user ON usage (user_id);
CREATE INDEX usage_by_target ON usage (target_id);

INSERT INTO sqlite_stat1 VALUES
    ('import', 'import', '50000 10 1'),
    ('import', 'import_by_target', '50000 10'),
    ('usage', 'usage', '500000 100 8 1'),
    ('usage', 'usage_by_user', '500000 8'),
    ('usage', 'usage_by_target', '500000 10');
