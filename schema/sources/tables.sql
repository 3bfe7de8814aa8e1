-- name: create_tables
-- One row, if the project's sources were there. Without it the index knows no project files.
CREATE TABLE project (
    root TEXT NOT NULL,           -- relative to build.source_base, if it is that or inside it
    digest INTEGER NOT NULL,      -- of that, of the folders that could not be listed, and of `outside`
    has_outside INTEGER NOT NULL DEFAULT 0
);

-- What the files beside the project's own said of its code. Only a snapshot keeps it.
CREATE TABLE outside (
    list INTEGER NOT NULL,        -- enum outside_list
    position INTEGER NOT NULL,
    text TEXT NOT NULL,           -- names and words as src/base/veil.h hides them
    path TEXT NOT NULL DEFAULT '',
    line INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (list, position)
) WITHOUT ROWID;

-- A module whose source was read: a project file, or the source that mypy read for another module.
-- A project file that mypy did not check has a module of its own, which the views hide.
CREATE TABLE source (
    module_id INTEGER PRIMARY KEY REFERENCES module,
    flags INTEGER NOT NULL,       -- FILE_*
    digest INTEGER NOT NULL,      -- of the bytes that were read
    setting INTEGER NOT NULL,     -- a digest of all else that its rows depend on
    outcome INTEGER NOT NULL,     -- a digest of those rows
    path TEXT NOT NULL            -- relative to the project root, if it is inside it
);

-- A statement of a project file that could not be read; without a line, a whole file or folder.
CREATE TABLE unread (
    module_id INTEGER REFERENCES module, -- null for a folder
    path TEXT NOT NULL,
    line INTEGER,
    end_line INTEGER,
    reason TEXT NOT NULL
);

-- The statement that makes a binding.
CREATE TABLE place (
    binding_id INTEGER PRIMARY KEY REFERENCES binding,
    line INTEGER,                 -- null if it may be one of several
    height INTEGER,               -- the lines after the first
    flags INTEGER NOT NULL,       -- PLACE_*
    value TEXT,                   -- what a module or a class body assigns, as written
    value_digest INTEGER          -- of all of that, if it is cut
);

-- Only parameters that have a default, or whose name mypy may have dropped.
CREATE TABLE written_parameter (
    binding_id INTEGER NOT NULL REFERENCES binding,
    overload INTEGER NOT NULL,    -- the implementation follows the last
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    default_value TEXT,
    PRIMARY KEY (binding_id, overload, position)
) WITHOUT ROWID;

CREATE TABLE decorator (
    binding_id INTEGER NOT NULL REFERENCES binding,
    position INTEGER NOT NULL,    -- counts on through overloads and a property's setter
    overload INTEGER NOT NULL,    -- which of those statements it stands on
    line INTEGER NOT NULL,
    name_id INTEGER REFERENCES term,   -- its dotted name, made absolute by its own module's table;
                                       -- null if inference found the target
    target_id INTEGER REFERENCES term, -- where that leads, which any module can change
    text TEXT NOT NULL,
    PRIMARY KEY (binding_id, position)
) WITHOUT ROWID;

-- A statement that builds __all__.
CREATE TABLE all_step (
    module_id INTEGER NOT NULL REFERENCES module,
    position INTEGER NOT NULL,
    kind INTEGER NOT NULL,        -- enum all_step_kind
    names TEXT NOT NULL,          -- with spaces between them
    PRIMARY KEY (module_id, position)
) WITHOUT ROWID;

-- A name that is bound in code that runs and that mypy skips, as under `if not TYPE_CHECKING`.
CREATE TABLE run_time_name (
    module_id INTEGER NOT NULL REFERENCES module,
    owner TEXT NOT NULL,          -- the qualname of a class; empty for the module
    name TEXT NOT NULL,           -- * for an import of everything
    is_import INTEGER NOT NULL,
    PRIMARY KEY (module_id, owner, name)
) WITHOUT ROWID;

-- What the cache says stays beside what the source says, in case the source goes away.
CREATE TABLE import (
    module_id INTEGER NOT NULL REFERENCES module,
    is_from_source INTEGER NOT NULL DEFAULT 0,
    position INTEGER NOT NULL,
    target_id INTEGER NOT NULL REFERENCES term,
    line INTEGER,
    found INTEGER,                -- null if mypy did not try this import
    kind INTEGER NOT NULL,        -- enum import_kind
    is_starred INTEGER NOT NULL DEFAULT 0, -- the source has `from target import *`
    PRIMARY KEY (module_id, is_from_source, position)
) WITHOUT ROWID;

-- A module that an import in a project file would have loaded, had it been there.
CREATE TABLE sought (
    module_id INTEGER NOT NULL REFERENCES module,
    name TEXT NOT NULL,           -- dotted and absolute: `from pkg import gone` seeks pkg.gone
    PRIMARY KEY (module_id, name)
) WITHOUT ROWID;

-- What a project file may reach without writing its name as code.
CREATE TABLE file_mention (
    module_id INTEGER NOT NULL REFERENCES module,
    kind INTEGER NOT NULL,        -- enum mention_kind
    items TEXT NOT NULL,          -- text:line, with spaces between; see src/base/veil.h
    UNIQUE (module_id, kind)
);

-- A name in a project file, with one thing that it means there. Its places are in the next table,
-- which so needs no index for names or targets.
CREATE TABLE reference (
    id INTEGER PRIMARY KEY,
    module_id INTEGER NOT NULL REFERENCES module,
    name_id INTEGER NOT NULL REFERENCES term,
    target_id INTEGER REFERENCES term, -- null if it cannot be told
    receiver_id INTEGER REFERENCES term, -- the class it was looked up on, if not the target's own
    first_id INTEGER NOT NULL,    -- its occurrences are those from this one
    last_id INTEGER NOT NULL      -- to this one
);

-- The view _occurrences unpacks these. They are most of an index's rows, and SQLite writes one in a
-- third of the time if it has few columns and no constraints, and takes the next free id.
CREATE TABLE occurrence (
    id INTEGER PRIMARY KEY,       -- a file's rows follow each other
    user_and_line INTEGER,        -- a term, and the line in its low bits
    column_and_use INTEGER        -- the column, then enum use_role, then enum occurrence_flag
);

-- Each user_id of a file's occurrences, which so need no index for it.
CREATE TABLE user (
    module_id INTEGER NOT NULL REFERENCES module,
    id INTEGER NOT NULL REFERENCES term,
    PRIMARY KEY (module_id, id)
) WITHOUT ROWID;

-- A file binds one name to either of two definitions or modules, as on different platforms.
CREATE TABLE ambiguity (
    name TEXT NOT NULL,           -- the fullname of one that is the project's
    module_id INTEGER NOT NULL REFERENCES module,
    other TEXT NOT NULL,
    PRIMARY KEY (name, module_id, other)
) WITHOUT ROWID;

-- What an update needs to tell which files a change bears on: see src/indexer/sources/offers.h.
CREATE TABLE dependence (
    module_id INTEGER PRIMARY KEY REFERENCES module,
    asks BLOB NOT NULL,
    libraries TEXT NOT NULL,      -- the modules that it read from their sources, with spaces between
    consulted TEXT,               -- the same of the project, which an update parses ahead
    offers BLOB NOT NULL
);

-- What functions without annotations return: see src/semantic/infer/summaries.h. Only an update of
-- the default index reads it, and one of the same release, so a stored snapshot need not have it.
CREATE TABLE summary (
    key INTEGER PRIMARY KEY,
    type TEXT,
    asks BLOB NOT NULL
);

-- Uses without a place. Only an index that was migrated from format 1 has any.
CREATE TABLE usage (
    module_id INTEGER NOT NULL REFERENCES module,
    user_id INTEGER NOT NULL REFERENCES term,
    target_id INTEGER NOT NULL REFERENCES term,
    written_id INTEGER NOT NULL REFERENCES term,
    PRIMARY KEY (module_id, user_id, target_id)
) WITHOUT ROWID;
