CREATE TABLE delegations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    manager_id TEXT NOT NULL,
    delegate_id TEXT NOT NULL,
    start TEXT NOT NULL,
    "end" TEXT NOT NULL,
    status TEXT NOT NULL,
    drafted_at REAL NOT NULL
);
CREATE INDEX delegations_by_manager ON delegations (manager_id);
CREATE INDEX delegations_by_delegate ON delegations (delegate_id);

-- Regular posts of who is out. A stopped one stays, so that starting it again repeats nothing.
CREATE TABLE away_posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner TEXT NOT NULL,
    channel TEXT NOT NULL,
    channel_name TEXT NOT NULL DEFAULT '',
    covers TEXT NOT NULL,
    every TEXT NOT NULL,
    hour INTEGER NOT NULL,
    status TEXT NOT NULL,
    last_day TEXT,
    UNIQUE (owner, channel, covers)
);
