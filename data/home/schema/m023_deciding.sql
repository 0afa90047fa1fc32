ALTER TABLE leave ADD COLUMN only_on TEXT; -- Its weekdays, from 0 for Monday, if it is not every day.
ALTER TABLE leave ADD COLUMN passed_up INTEGER;
ALTER TABLE leave ADD COLUMN offered_by TEXT;
ALTER TABLE leave ADD COLUMN offered_dates TEXT;
ALTER TABLE leave ADD COLUMN stand_in_told TEXT;
ALTER TABLE leave ADD COLUMN stand_in_told_it_waits INTEGER;
ALTER TABLE leave ADD COLUMN stand_in_agreed INTEGER;
-- They were told of approved leave, and not asked.
UPDATE leave SET stand_in_told = 'earlier' WHERE stand_in IS NOT NULL AND status = 'approved';
CREATE INDEX leave_with_a_stand_in ON leave ("end") WHERE stand_in IS NOT NULL;

-- What a waiting request's cards say of the rest of the team.
CREATE TABLE covers (
    leave_id INTEGER PRIMARY KEY REFERENCES leave ON DELETE CASCADE,
    drawn TEXT NOT NULL, -- A fingerprint.
    known TEXT NOT NULL -- The IDs of others' approved leave, when it was sent or last warned of.
);

CREATE TABLE undoable (
    leave_id INTEGER PRIMARY KEY REFERENCES leave ON DELETE CASCADE,
    employee_id TEXT NOT NULL,
    actor TEXT NOT NULL,
    at REAL NOT NULL,
    before TEXT NOT NULL,
    after TEXT NOT NULL
);

CREATE TABLE busy_periods (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    marked_by TEXT NOT NULL,
    manager_id TEXT, -- With no office either, it is for the whole company.
    office TEXT,
    start TEXT NOT NULL,
    "end" TEXT,
    fewest INTEGER,
    name TEXT NOT NULL
);

-- A reply is now on a case or on a request for leave.
ALTER TABLE case_replies RENAME TO old_replies;
CREATE TABLE case_replies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    case_id INTEGER REFERENCES cases ON DELETE CASCADE,
    author TEXT NOT NULL,
    text TEXT,
    status TEXT NOT NULL,
    at REAL NOT NULL,
    kept_as INTEGER REFERENCES documents ON DELETE SET NULL,
    leave_id INTEGER REFERENCES leave ON DELETE CASCADE,
    recipients TEXT NOT NULL DEFAULT '[]' -- Of one on leave. Nobody else reads it.
);
INSERT INTO case_replies (id, case_id, author, text, status, at, kept_as)
SELECT id, case_id, author, text, status, at, kept_as FROM old_replies;
DROP TABLE old_replies;
CREATE INDEX case_replies_by_case ON case_replies (case_id);
CREATE INDEX case_replies_by_leave ON case_replies (leave_id);
