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
    reason TEXT
);
CREATE INDEX requests_by_employee ON requests (employee_id);
CREATE INDEX requests_waiting ON requests (id, employee_id, kind) WHERE status = 'waiting';
CREATE INDEX requests_by_effect ON requests (does, "end");

CREATE VIEW approved_overtime AS
SELECT employee_id, "end" AS date, hours, as_leave FROM requests
WHERE does = 'overtime' AND status = 'approved';
CREATE VIEW working_elsewhere AS
SELECT employee_id, start, "end" FROM requests WHERE does = 'elsewhere' AND status = 'approved';

ALTER TABLE adjustments ADD COLUMN worked_on TEXT; -- For time off in lieu of that day's overtime.

CREATE TABLE letter_templates (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    url TEXT NOT NULL,
    content BLOB NOT NULL,
    status TEXT NOT NULL,
    kind TEXT NOT NULL,
    language TEXT NOT NULL,
    uploaded_at REAL NOT NULL
);

ALTER TABLE case_replies ADD COLUMN request_id INTEGER REFERENCES requests ON DELETE CASCADE;
CREATE INDEX case_replies_by_request ON case_replies (request_id);

-- Where a draft's files are in Slack. It is emptied once that is sent.
ALTER TABLE case_replies ADD COLUMN files TEXT;
ALTER TABLE cases ADD COLUMN files TEXT;
