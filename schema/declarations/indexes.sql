-- name: create_early_indexes
-- Rows arrive in the order of these, so they are cheap to fill while workers still decode.
CREATE UNIQUE INDEX module_by_name ON module (name, python_version, is_shadowed);
CREATE INDEX binding_by_qualname ON binding (module_id, substr(fullname, qualname_at));
CREATE INDEX binding_by_fullname ON binding (fullname);
-- A hierarchy's classes are all over the table, and here on a few pages.
CREATE UNIQUE INDEX binding_of_class ON binding (id, module_id, kind, flags, declaration_id,
    target_id, receiver_id, qualname_at, name_at, fullname) WHERE kind = ${KIND_CLASS};

-- name: create_late_indexes
-- These are faster and smaller when sorted once, after a new index has all its rows.
CREATE INDEX term_by_text ON term (text);
CREATE INDEX binding_by_name ON binding (substr(fullname, name_at));
CREATE INDEX binding_by_target ON binding (target_id) WHERE target_id IS NOT NULL;
CREATE INDEX binding_by_declaration ON binding (declaration_id) WHERE declaration_id IS NOT NULL;
CREATE INDEX ancestor_by_target ON ancestor (target_id);
CREATE INDEX parameter_by_name ON parameter (name_id) WHERE name_id IS NOT NULL;
CREATE INDEX base_by_target ON base (target_id);
CREATE INDEX dict_key_by_name ON dict_key (name);
CREATE INDEX mention_by_target ON mention (target_id);

-- The proportions of a large program, in place of running ANALYZE: it costs nothing, and every
-- index gets the same query plans, so the plans can be tested on a small one.
ANALYZE sqlite_schema;
INSERT INTO sqlite_stat1 VALUES
    ('entry', NULL, '5000'),
    ('kind', NULL, '9'),
    ('cause', NULL, '5'),
    ('declaration', NULL, '60000'),
    ('module', 'module_by_name', '5000 1 1 1'),
    ('term', 'term_by_text', '60000 1'),
    ('binding', NULL, '300000'),
    ('binding', 'binding_by_fullname', '300000 1'),
    ('binding', 'binding_by_qualname', '300000 60 1'),
    ('binding', 'binding_of_class', '15000 1 1 1 1 1 1 1 1 1 1 sz=10'),
    ('binding', 'binding_by_name', '300000 20'),
    ('binding', 'binding_by_target', '90000 10'),
    ('binding', 'binding_by_declaration', '200000 10'),
    ('ancestor', 'ancestor', '70000 5 1'),
    ('ancestor', 'ancestor_by_target', '70000 20'),
    ('signature', 'signature', '50000 1 1'),
    ('parameter', 'parameter', '150000 3 3 1'),
    ('parameter', 'parameter_by_name', '150000 20'),
    ('base', 'base', '5000 1 1'),
    ('base', 'base_by_target', '5000 2'),
    ('dict_key', 'dict_key', '5000 5 1'),
    ('dict_key', 'dict_key_by_name', '5000 2'),
    ('detail', 'detail', '10000 1 1 1'),
    ('detour', 'detour', '500 500 1'),
    ('mention', 'mention', '150000 3 2 1'),
    ('mention', 'mention_by_target', '150000 20'),
    ('diagnostic', 'diagnostic', '5000 5 1');
