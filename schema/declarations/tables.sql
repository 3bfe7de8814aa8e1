-- name: create_tables
-- The tables are private: users query the views. A change to any of them, or to the numbers of
-- src/store/format.h, needs a new INDEX_FORMAT there, and a migration for stored snapshots.

CREATE TABLE module (
    id INTEGER PRIMARY KEY,       -- the entry's, if mypy checked it
    python_version TEXT NOT NULL,
    name TEXT NOT NULL,
    path TEXT,                    -- null if it is the entry's
    is_stub INTEGER NOT NULL,
    symbol_count INTEGER NOT NULL,
    cross_ref_count INTEGER NOT NULL,
    is_checked INTEGER NOT NULL DEFAULT 1, -- 0 for a project file that only its source describes
    is_shadowed INTEGER NOT NULL DEFAULT 0, -- a second file of the module, as the .py beside a stub
    origin TEXT                   -- of a library that only its source describes
);

-- Names and types, each stored once.
CREATE TABLE term (
    id INTEGER PRIMARY KEY,
    text TEXT NOT NULL
);

-- An entry of a module's or a class's symbol table.
CREATE TABLE binding (
    id INTEGER PRIMARY KEY,
    module_id INTEGER NOT NULL REFERENCES module,
    kind INTEGER NOT NULL,        -- enum kind
    flags INTEGER NOT NULL,       -- BINDING_*
    declaration_id INTEGER REFERENCES declaration,
    target_id INTEGER REFERENCES term,   -- of a cross_ref, or what an alias only renames
    receiver_id INTEGER REFERENCES term, -- the type of `self` or `cls`
    qualname_at INTEGER NOT NULL, -- the qualname and the name are the ends of the fullname
    name_at INTEGER NOT NULL,
    fullname TEXT NOT NULL
);

CREATE TABLE ancestor (
    binding_id INTEGER NOT NULL REFERENCES binding,
    position INTEGER NOT NULL,
    target_id INTEGER NOT NULL REFERENCES term,
    PRIMARY KEY (binding_id, position)
) WITHOUT ROWID;

-- All that is declared about a definition apart from its name. Definitions that agree share one,
-- with its rows in the next six tables; that halves the rows of a large program.
CREATE TABLE declaration (
    id INTEGER PRIMARY KEY,
    digest INTEGER NOT NULL,
    any_causes INTEGER NOT NULL,  -- CAUSE_*, of a variable's, property's or alias's type
    type_parameters TEXT,
    variances TEXT,               -- a digit of enum variance for each; null if none is known
    value TEXT,
    deprecation TEXT,
    type TEXT                     -- null for a function, which has signatures
);

CREATE TABLE signature (
    declaration_id INTEGER NOT NULL REFERENCES declaration,
    overload INTEGER NOT NULL,
    type_id INTEGER REFERENCES term,
    any_causes INTEGER NOT NULL,
    type_parameters TEXT,
    deprecation TEXT,
    PRIMARY KEY (declaration_id, overload)
) WITHOUT ROWID;

CREATE TABLE parameter (
    declaration_id INTEGER NOT NULL REFERENCES declaration,
    overload INTEGER NOT NULL,
    position INTEGER NOT NULL,
    name_id INTEGER REFERENCES term,
    kind INTEGER NOT NULL,        -- enum parameter_kind
    flags INTEGER NOT NULL,       -- PARAMETER_*
    type_id INTEGER REFERENCES term,
    any_causes INTEGER NOT NULL,
    PRIMARY KEY (declaration_id, overload, position)
) WITHOUT ROWID;

CREATE TABLE base (
    declaration_id INTEGER NOT NULL REFERENCES declaration,
    position INTEGER NOT NULL,
    target_id INTEGER NOT NULL REFERENCES term,
    type_id INTEGER NOT NULL REFERENCES term,
    any_causes INTEGER NOT NULL,
    PRIMARY KEY (declaration_id, position)
) WITHOUT ROWID;

CREATE TABLE dict_key (
    declaration_id INTEGER NOT NULL REFERENCES declaration,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    is_required INTEGER NOT NULL,
    is_readonly INTEGER NOT NULL,
    type_id INTEGER NOT NULL REFERENCES term,
    any_causes INTEGER NOT NULL,
    PRIMARY KEY (declaration_id, position)
) WITHOUT ROWID;

CREATE TABLE detail (
    declaration_id INTEGER NOT NULL REFERENCES declaration,
    role INTEGER NOT NULL,        -- enum detail
    overload INTEGER NOT NULL,
    type_id INTEGER NOT NULL REFERENCES term,
    any_causes INTEGER NOT NULL,
    PRIMARY KEY (declaration_id, role, overload)
) WITHOUT ROWID;

CREATE TABLE mention (
    declaration_id INTEGER NOT NULL REFERENCES declaration,
    role INTEGER NOT NULL,        -- enum role
    target_id INTEGER NOT NULL REFERENCES term,
    PRIMARY KEY (declaration_id, role, target_id)
) WITHOUT ROWID;

-- Where the resolver ended for each target of a link that is not plainly a module, or a definition
-- at the top of one. So SQL follows no link by itself, and cannot disagree with `resolve`.
CREATE TABLE resolved_link (
    python_version TEXT NOT NULL,
    target_id INTEGER NOT NULL REFERENCES term,
    kind INTEGER,                 -- enum kind; null if the way leads out of the index
    PRIMARY KEY (python_version, target_id)
) WITHOUT ROWID;

CREATE TABLE diagnostic (
    module_id INTEGER NOT NULL REFERENCES module,
    position INTEGER NOT NULL,
    line INTEGER,
    column_offset INTEGER,
    severity TEXT,
    code TEXT,
    message TEXT,
    PRIMARY KEY (module_id, position)
) WITHOUT ROWID;

-- The names of enum kind.
CREATE TABLE kind (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL
);
INSERT INTO kind VALUES (${KIND_CLASS}, 'class'), (${KIND_FUNCTION}, 'function'),
    (${KIND_VARIABLE}, 'variable'), (${KIND_ALIAS}, 'alias'), (${KIND_TYPEVAR}, 'typevar'),
    (${KIND_METHOD}, 'method'), (${KIND_PROPERTY}, 'property'), (${KIND_ATTRIBUTE}, 'attribute'),
    (${KIND_MODULE}, 'module');

-- The names of CAUSE_*.
CREATE TABLE cause (
    bit INTEGER PRIMARY KEY,
    name TEXT NOT NULL
);
INSERT INTO cause VALUES (${CAUSE_NO_ANNOTATION}, 'no_annotation'),
    (${CAUSE_BARE_GENERIC}, 'bare_generic'), (${CAUSE_MISSING_IMPORT}, 'missing_import'),
    (${CAUSE_ERROR}, 'error'), (${CAUSE_EXPLICIT}, 'explicit');
