-- Dates are ISO text, instants are Unix seconds, and amounts are exact fractions as text ("7/2").

CREATE TABLE employees (
    employee_id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    email TEXT NOT NULL,
    office TEXT NOT NULL,
    hire_date TEXT NOT NULL,
    department TEXT,
    manager_id TEXT,
    end_date TEXT,
    work_days TEXT,
    slack_user_id TEXT,
    roles_lapsed INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE INDEX employees_by_email ON employees (email);
CREATE INDEX employees_by_manager ON employees (manager_id) WHERE manager_id IS NOT NULL;
CREATE UNIQUE INDEX employees_by_slack ON employees (slack_user_id) WHERE slack_user_id IS NOT NULL;

CREATE TABLE slack_accounts (
    slack_user_id TEXT PRIMARY KEY,
    email TEXT NOT NULL,
    is_member INTEGER NOT NULL,
    confirmed INTEGER NOT NULL,
    is_bot INTEGER NOT NULL,
    needs_link INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

CREATE TABLE snapshots (
    employee_id TEXT NOT NULL,
    leave_type TEXT NOT NULL,
    as_of TEXT NOT NULL,
    total TEXT,
    used TEXT,
    remaining TEXT,
    carried_over TEXT,
    expires TEXT,
    unit TEXT NOT NULL,
    counts_booked INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (employee_id, leave_type, as_of)
) WITHOUT ROWID;

CREATE TABLE leave (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    reference TEXT NOT NULL,
    employee_id TEXT NOT NULL,
    leave_type TEXT NOT NULL,
    start TEXT NOT NULL,
    "end" TEXT NOT NULL,
    part TEXT NOT NULL,
    status TEXT NOT NULL,
    imported INTEGER NOT NULL,
    days TEXT NOT NULL,
    unentered INTEGER NOT NULL,
    note TEXT NOT NULL,
    decided_by TEXT,
    reason TEXT NOT NULL,
    asked TEXT NOT NULL,
    waiting_since REAL NOT NULL,
    revision INTEGER NOT NULL
);
CREATE INDEX leave_by_employee ON leave (employee_id);
CREATE INDEX leave_of_the_bot ON leave (status, "end") WHERE NOT imported;
CREATE INDEX leave_unentered ON leave (id) WHERE unentered;

CREATE TABLE days_off (
    office TEXT NOT NULL,
    day TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (office, day)
) WITHOUT ROWID;

CREATE TABLE batches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    items TEXT NOT NULL,
    made_on TEXT NOT NULL,
    entered_on TEXT
);

CREATE TABLE overtime (
    employee_id TEXT NOT NULL,
    date TEXT NOT NULL,
    hours TEXT NOT NULL,
    PRIMARY KEY (employee_id, date)
) WITHOUT ROWID;

-- How far into a month an office's overtime is known: what tells "none" from "no data".
CREATE TABLE overtime_months (
    office TEXT NOT NULL,
    month TEXT NOT NULL,
    as_of TEXT NOT NULL,
    PRIMARY KEY (office, month)
) WITHOUT ROWID;

CREATE TABLE imports (kind TEXT PRIMARY KEY, imported_on TEXT NOT NULL);
CREATE TABLE mappings (headers TEXT PRIMARY KEY, mapping TEXT NOT NULL);

CREATE TABLE audit (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at TEXT NOT NULL,
    actor TEXT NOT NULL,
    action TEXT NOT NULL,
    employee_id TEXT,
    detail TEXT NOT NULL
);

CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    origin TEXT NOT NULL,
    source TEXT NOT NULL,
    title TEXT NOT NULL,
    offices TEXT NOT NULL,
    starts TEXT,
    ends TEXT,
    url TEXT,
    language TEXT NOT NULL,
    digest TEXT NOT NULL
);

CREATE TABLE passages (
    id INTEGER PRIMARY KEY,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    title TEXT NOT NULL,
    page INTEGER,
    text TEXT NOT NULL,
    digest TEXT NOT NULL,
    title_terms TEXT NOT NULL,
    terms TEXT NOT NULL,
    characters TEXT NOT NULL
);
CREATE INDEX passages_by_document ON passages (document_id);

CREATE TABLE vectors (digest TEXT PRIMARY KEY, windows BLOB NOT NULL);

CREATE TABLE turns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    employee_id TEXT,
    channel TEXT,
    thread TEXT,
    language TEXT NOT NULL,
    question TEXT,
    answer TEXT,
    missed_searches TEXT,
    sensitive INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    seconds REAL NOT NULL,
    input_tokens INTEGER NOT NULL,
    cached_tokens INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    microdollars INTEGER,
    feedback INTEGER
);
CREATE INDEX turns_by_channel ON turns (channel, at) WHERE channel IS NOT NULL;
CREATE INDEX turns_by_employee ON turns (employee_id) WHERE employee_id IS NOT NULL;
CREATE INDEX turns_by_time ON turns (at);

CREATE TABLE cases (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    employee_id TEXT NOT NULL,
    summary TEXT,
    sensitive INTEGER NOT NULL,
    recipients TEXT NOT NULL,
    channel TEXT NOT NULL,
    status TEXT NOT NULL,
    owner TEXT,
    changed_at REAL NOT NULL
);

CREATE TABLE inbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    lane TEXT NOT NULL,
    kind TEXT NOT NULL,
    slack_user_id TEXT NOT NULL,
    payload TEXT,
    received_at REAL NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    outcome TEXT
);
CREATE INDEX inbox_waiting ON inbox (lane, id) WHERE outcome IS NULL;
CREATE INDEX inbox_by_user ON inbox (slack_user_id, received_at);

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lane TEXT NOT NULL,
    method TEXT NOT NULL,
    channel TEXT NOT NULL,
    fallback TEXT,
    asker TEXT,
    payload TEXT NOT NULL,
    post_id INTEGER,
    trace TEXT NOT NULL,
    created_at REAL NOT NULL,
    due_at REAL NOT NULL DEFAULT 0,
    attempts INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX outbox_by_lane ON outbox (lane, id);

CREATE TABLE undelivered (at REAL NOT NULL, method TEXT NOT NULL, channel TEXT, error TEXT NOT NULL);

-- A Slack message that holds cards, so that it can be redrawn when one of them changes.
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lane TEXT NOT NULL,
    viewer TEXT,
    account TEXT,
    language TEXT NOT NULL,
    answer TEXT,
    channel TEXT,
    ts TEXT,
    created_at REAL NOT NULL
);
CREATE TABLE post_cards (
    post_id INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject_id INTEGER NOT NULL
);
CREATE INDEX post_cards_by_subject ON post_cards (kind, subject_id);
CREATE INDEX post_cards_by_post ON post_cards (post_id);

-- A file that HR dropped into Slack. The file itself stays there, and is fetched for each step.
CREATE TABLE uploads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    employee_id TEXT NOT NULL,
    name TEXT NOT NULL,
    url TEXT NOT NULL,
    choices TEXT NOT NULL,
    preview TEXT NOT NULL,
    fingerprint TEXT,
    created_at REAL NOT NULL
);
