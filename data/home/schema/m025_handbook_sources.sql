CREATE TABLE handbook_sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    root TEXT NOT NULL,
    offices TEXT NOT NULL,
    title TEXT NOT NULL DEFAULT '',
    last_try REAL,
    last_good REAL,
    not_before REAL NOT NULL DEFAULT 0,
    failure TEXT,
    is_failing INTEGER NOT NULL DEFAULT 0,
    reads_wanted INTEGER NOT NULL DEFAULT 1,
    reads_done INTEGER NOT NULL DEFAULT 0,
    UNIQUE (kind, root)
);

CREATE TABLE source_pages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source_id INTEGER NOT NULL REFERENCES handbook_sources ON DELETE CASCADE,
    key TEXT NOT NULL,
    parent TEXT NOT NULL,
    title TEXT NOT NULL,
    is_folder INTEGER NOT NULL,
    choice TEXT,
    is_closed INTEGER NOT NULL,
    offices TEXT,
    is_left_out INTEGER NOT NULL,
    is_gone INTEGER NOT NULL,
    problem TEXT,
    stamp TEXT NOT NULL,
    was_announced INTEGER NOT NULL,
    origin TEXT AS ('source:' || source_id || ':' || key), -- That of its document.
    UNIQUE (source_id, key)
);
