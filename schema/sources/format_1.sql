-- name: migrate_format_1
INSERT INTO import (module_id, position, target_id, line, found, kind)
SELECT module_id, position, target_id, line, found, kind FROM old.import;

INSERT INTO usage (module_id, user_id, target_id, written_id)
SELECT module_id, user_id, target_id, written_id FROM old.usage;
