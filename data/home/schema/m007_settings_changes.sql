-- A change to company.toml that HR made in a form: the whole file before and after, for Undo.
CREATE TABLE settings_changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    author TEXT NOT NULL,
    status TEXT NOT NULL,
    before TEXT NOT NULL,
    after TEXT NOT NULL,
    summary TEXT NOT NULL,
    effects TEXT,  -- Names and balances, so it is kept only while the preview is open.
    created_at REAL NOT NULL
);
