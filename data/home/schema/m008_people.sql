-- Someone's card, while it is open: who asked for it, by what right, and the statement it shows.
CREATE TABLE look_ups (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    viewer TEXT NOT NULL,
    employee_id TEXT NOT NULL,
    seen_as TEXT NOT NULL,
    leave_type TEXT NOT NULL,
    at REAL NOT NULL
);

-- People whom HR has shut out of the bot. No import or change of Slack account lets them back in.
CREATE TABLE ended_access (employee_id TEXT PRIMARY KEY, ended_on TEXT NOT NULL) WITHOUT ROWID;
