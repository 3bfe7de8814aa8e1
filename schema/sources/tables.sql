-- name: create_tables
CREATE TABLE import (
    module_id INTEGER NOT NULL REFERENCES module,
    position INTEGER NOT NULL,
    target_id INTEGER NOT NULL REFERENCES term,
    line INTEGER,
    found INTEGER NOT NULL,
    kind INTEGER NOT NULL,        -- enum import_kind
    PRIMARY KEY (module_id, position)
) WITHOUT ROWID;

-- From the fine-grained dependency records.
CREATE TABLE usage (
    module_id INTEGER NOT NULL REFERENCES module,
    user_id INTEGER NOT NULL REFERENCES term,
    target_id INTEGER NOT NULL REFERENCES term,
    written_id INTEGER NOT NULL REFERENCES term,
    PRIMARY KEY (module_id, user_id, target_id)
) WITHOUT ROWID;
