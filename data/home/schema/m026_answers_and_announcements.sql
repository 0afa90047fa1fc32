-- Whether the answer may hold something of the asker's. An earlier release did not note that.
ALTER TABLE turns ADD COLUMN is_personal INTEGER NOT NULL DEFAULT 1;
ALTER TABLE turns ADD COLUMN was_sent_on INTEGER NOT NULL DEFAULT 0;

-- It has nothing that leads back to the turn or the asker.
CREATE TABLE poor_answers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    question TEXT NOT NULL,
    answer TEXT,
    office TEXT,
    sent_on TEXT NOT NULL
);

CREATE TABLE trials (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tried_by TEXT, -- NULL once it is kept.
    tried_at REAL NOT NULL,
    question TEXT NOT NULL,
    office TEXT NOT NULL,
    words TEXT NOT NULL,
    answer TEXT,
    notes TEXT NOT NULL,
    missing TEXT NOT NULL,
    basis TEXT NOT NULL,
    answered_on TEXT,
    unanswered_at REAL NOT NULL,
    is_reported INTEGER NOT NULL
);

CREATE TABLE trial_days (day TEXT PRIMARY KEY, asks INTEGER NOT NULL, microdollars INTEGER);

-- What the handbook said on a saved answer's subject, when HR last stood by that answer.
CREATE TABLE answer_grounds (
    answer_id INTEGER NOT NULL UNIQUE REFERENCES documents ON DELETE CASCADE,
    handbook TEXT NOT NULL,
    closest TEXT NOT NULL,
    nearby TEXT NOT NULL,
    changed TEXT NOT NULL,
    new_text TEXT NOT NULL
);

CREATE TABLE announcements (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    announced_by TEXT NOT NULL,
    made_on TEXT NOT NULL,
    office TEXT,
    words TEXT NOT NULL,
    link TEXT NOT NULL,
    due TEXT,
    -- The document as it was announced. Its own row is replaced at each edit.
    origin TEXT NOT NULL,
    source TEXT NOT NULL,
    title TEXT NOT NULL,
    url TEXT,
    offices TEXT NOT NULL,
    starts TEXT,
    digest TEXT NOT NULL,
    standing TEXT NOT NULL
);

CREATE TABLE announcement_copies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    announcement_id INTEGER NOT NULL REFERENCES announcements,
    employee_id TEXT NOT NULL,
    sent_at REAL NOT NULL,
    due TEXT,
    remind_on TEXT,
    reminders INTEGER NOT NULL,
    acknowledged_at REAL,
    edition TEXT,
    UNIQUE (announcement_id, employee_id)
);
CREATE INDEX copies_by_employee ON announcement_copies (employee_id);
CREATE INDEX copies_by_answer ON announcement_copies (announcement_id, acknowledged_at);
