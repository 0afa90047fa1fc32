-- The link to the HR system. It has one row, from the first cycle on.
CREATE TABLE sync_link (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    state TEXT NOT NULL
);

-- Who each person in the HR system is, and a digest of what was last applied for them.
CREATE TABLE sync_people (
    remote_id TEXT PRIMARY KEY,
    employee_id TEXT NOT NULL UNIQUE,
    digest TEXT
) WITHOUT ROWID;

-- What matched nothing, and HR's answer. Labels, like all sentences here, are JSON by language.
CREATE TABLE sync_questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    employee_id TEXT,
    label TEXT NOT NULL,
    options TEXT NOT NULL,
    answer TEXT,
    UNIQUE (kind, name)
);

-- What the last cycle could not do for someone. With no employee, they are not in hrbot yet.
CREATE TABLE sync_conflicts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    employee_id TEXT,
    text TEXT NOT NULL,
    is_told INTEGER NOT NULL DEFAULT 0
);

-- Waits for the running bot to send it, as the cycle may have run in another process.
CREATE TABLE sync_news (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    employee_id TEXT NOT NULL,
    for_hr INTEGER NOT NULL,
    text TEXT NOT NULL,
    leave_ids TEXT NOT NULL
);
