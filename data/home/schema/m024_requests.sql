-- What people ask of HR other than leave. Its kind's names and effect are copied, so that it
-- outlasts a change to company.toml.
CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    employee_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    names TEXT NOT NULL,
    does TEXT,
    route TEXT NOT NULL,
    status TEXT NOT NULL,
    start TEXT,
    "end" TEXT,
    hours TEXT,
    as_leave INTEGER NOT NULL,
    language TEXT NOT NULL,
    answers TEXT NOT NULL,
    changed_at REAL NOT NULL,
    sent_on TEXT,
    decided_by TEXT,
    decided_on TEXT,
    reason TEXT NOT NULL
);
CREATE INDEX requests_by_employee ON requests (employee_id);
CREATE INDEX requests_by_status ON requests (status);

CREATE TABLE approved_overtime (
    employee_id TEXT NOT NULL,
    date TEXT NOT NULL,
    hours TEXT NOT NULL,
    is_paid INTEGER NOT NULL,
    PRIMARY KEY (employee_id, date)
);
CREATE INDEX approved_overtime_by_date ON approved_overtime (date);
ALTER TABLE adjustments ADD COLUMN worked_on TEXT; -- For time off in lieu of that day's overtime.

CREATE TABLE working_elsewhere (employee_id TEXT NOT NULL, start TEXT NOT NULL, "end" TEXT NOT NULL);
CREATE INDEX working_elsewhere_by_end ON working_elsewhere ("end");

CREATE TABLE letter_templates (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    content BLOB NOT NULL,
    status TEXT NOT NULL,
    kind TEXT NOT NULL,
    language TEXT NOT NULL,
    uploaded_at REAL NOT NULL
);

CREATE TABLE documents_owed (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    employee_id TEXT NOT NULL,
    leave_id INTEGER NOT NULL REFERENCES leave ON DELETE CASCADE,
    leave_type TEXT NOT NULL,
    start TEXT NOT NULL,
    "end" TEXT NOT NULL,
    status TEXT NOT NULL
);
CREATE INDEX documents_owed_by_employee ON documents_owed (employee_id);
CREATE INDEX documents_owed_by_leave ON documents_owed (leave_id);

ALTER TABLE case_replies ADD COLUMN request_id INTEGER REFERENCES requests ON DELETE CASCADE;
CREATE INDEX case_replies_by_request ON case_replies (request_id);

-- Where a draft's files are in Slack. It is emptied once that is sent.
ALTER TABLE case_replies ADD COLUMN files TEXT;
ALTER TABLE cases ADD COLUMN files TEXT;
