-- name: create_tables
-- One row: what the index was built from.
CREATE TABLE build (
    mcidx_version TEXT NOT NULL,
    cache TEXT NOT NULL,          -- relative to the project root, for a default index inside it
    only_version TEXT,            -- set if one version folder was named
    source_base TEXT NOT NULL,    -- where relative source paths start; relative like `cache`
    project_root TEXT,            -- of a default index, in case it is copied elsewhere
    is_named INTEGER NOT NULL,    -- the index keeps to this cache, wherever mypy's settings lead
    folder_id INTEGER NOT NULL DEFAULT 0,     -- the inode of the .mcidx that it was made in
    is_cache_gone INTEGER NOT NULL DEFAULT 0, -- its declarations have outlived the cache
    packed_pages INTEGER NOT NULL -- the file's size when it last held nothing unused
);

-- A version folder. Each is a separate program.
CREATE TABLE folder (
    python_version TEXT PRIMARY KEY,
    written_at INTEGER NOT NULL,
    unreadable INTEGER NOT NULL,  -- summed up here, like the next two, because every query asks
    project_modules INTEGER NOT NULL,
    behind INTEGER NOT NULL,      -- entries
    untested INTEGER NOT NULL DEFAULT 0 -- entries
) WITHOUT ROWID;

-- One of mypy's SQLite files. While its stamp stays, its entries need no reading.
CREATE TABLE store (
    name TEXT PRIMARY KEY,
    stamp INTEGER NOT NULL
) WITHOUT ROWID;

-- Every entry of the cache, indexed or not, with all that choosing among entries needs.
CREATE TABLE entry (
    id INTEGER PRIMARY KEY,
    python_version TEXT NOT NULL,
    record TEXT NOT NULL,
    store TEXT,
    kind INTEGER NOT NULL,        -- enum entry_kind
    data_stamp INTEGER NOT NULL,
    meta_stamp INTEGER NOT NULL,
    module TEXT,
    path TEXT,
    origin TEXT,
    mypy_version TEXT,
    data_mtime INTEGER NOT NULL,
    source_mtime INTEGER NOT NULL,
    source_size INTEGER NOT NULL,
    source_digest TEXT,           -- null without a meta
    source TEXT,                  -- where the source was found, if that is not `path`
    reason INTEGER,               -- enum skip_reason; null for none
    superseded_by TEXT,           -- a record
    is_behind INTEGER NOT NULL,   -- its source has changed, and another version has the new one
    data_problem TEXT,
    meta_record TEXT,             -- the record that has the next problem
    meta_problem TEXT,
    is_changed INTEGER NOT NULL DEFAULT 0, -- a snapshot found that its source is not what mypy read
    platform TEXT,                -- the sys.platform that mypy assumed
    is_withheld INTEGER NOT NULL DEFAULT 0, -- git ignores its source, or the settings exclude it
    is_untested INTEGER NOT NULL DEFAULT 0, -- its cache version is newer than those tested
    may_borrow INTEGER NOT NULL DEFAULT 0   -- it is the project's, and another entry is withheld
);
