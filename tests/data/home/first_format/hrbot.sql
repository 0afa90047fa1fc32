-- A home in the first format. Never edit it: every later version must open it.
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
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
CREATE VIRTUAL TABLE "passages_fts" USING FTS5 (
    "title_terms", "terms", "characters",
    content="passages"
);
CREATE TRIGGER "passages_ai" AFTER INSERT ON "passages" BEGIN
  INSERT INTO "passages_fts" (rowid, "title_terms", "terms", "characters") VALUES (new.rowid, new."title_terms", new."terms", new."characters");
END;
CREATE TRIGGER "passages_ad" AFTER DELETE ON "passages" BEGIN
  INSERT INTO "passages_fts" ("passages_fts", rowid, "title_terms", "terms", "characters") VALUES('delete', old.rowid, old."title_terms", old."terms", old."characters");
END;
CREATE TRIGGER "passages_au" AFTER UPDATE ON "passages" BEGIN
  INSERT INTO "passages_fts" ("passages_fts", rowid, "title_terms", "terms", "characters") VALUES('delete', old.rowid, old."title_terms", old."terms", old."characters");
  INSERT INTO "passages_fts" (rowid, "title_terms", "terms", "characters") VALUES (new.rowid, new."title_terms", new."terms", new."characters");
END;
CREATE VIRTUAL TABLE passage_terms USING fts5vocab(passages_fts, row);
INSERT INTO "_sqlite_migrations" VALUES (1, 'hrbot', 'm001_first_schema', '2026-12-25 21:56:16.810383+00:00');
INSERT INTO "employees" VALUES ('ann', 'Ann Ash', 'ann@example.com', 'london', '2020-01-06', NULL, 'boss', NULL, NULL, NULL, 0);
INSERT INTO "employees" VALUES ('boss', 'Bo Boss', 'boss@example.com', 'london', '2015-01-05', NULL, 'top', NULL, NULL, NULL, 0);
INSERT INTO "employees" VALUES ('hr', 'Hana Ray', 'hr@example.com', 'london', '2018-01-08', NULL, 'top', NULL, NULL, NULL, 0);
INSERT INTO "employees" VALUES ('top', 'Tess Top', 'top@example.com', 'london', '2010-01-04', NULL, NULL, NULL, NULL, NULL, 0);
INSERT INTO "snapshots" VALUES ('ann', 'annual', '2026-06-01', '20', '5', '15', NULL, NULL, 'days', 0, 1);
INSERT INTO "leave" VALUES (1, 'L-C5EF174189', 'ann', 'annual', '2026-07-06', '2026-07-07', 'day', 'approved', 0, '[["2026-07-06","1","day",false,["2026-06-15",7],null,false],["2026-07-07","1","day",false,["2026-06-15",7],null,false]]', 0, '', 'boss', '', '["boss"]', 1.79823577703692507744e+09, 5);
INSERT INTO "leave" VALUES (2, 'L-0DCB0D6E03', 'ann', 'annual', '2026-08-03', '2026-08-03', 'morning', 'pending', 0, '[["2026-08-03","1/2","morning",false,null,null,false]]', 0, '', NULL, '', '["boss"]', 1.79823577704005551332e+09, 8);
INSERT INTO "batches" VALUES (1, '[{"leave": 1, "days": [0, 1], "row": {"request_id": "L-C5EF174189", "employee_id": "ann", "leave_type": "annual", "start": "2026-07-06", "end": "2026-07-07", "status": "approved", "part": null, "amount": 2, "unit": "days", "in_hr_system": "no"}}]', '2026-06-15', '2026-06-15');
INSERT INTO "overtime" VALUES ('ann', '2026-06-02', '5/2');
INSERT INTO "overtime_months" VALUES ('london', '2026-06', '2026-06-02');
INSERT INTO "imports" VALUES ('employees', '2026-06-15');
INSERT INTO "imports" VALUES ('balances', '2026-06-15');
INSERT INTO "imports" VALUES ('overtime', '2026-06-15');
INSERT INTO "imports" VALUES ('handbook', '2026-06-15');
INSERT INTO "audit" VALUES (1, '2026-12-25T21:56:16+00:00', 'test', 'import_employees', NULL, '4 rows written');
INSERT INTO "audit" VALUES (2, '2026-12-25T21:56:17+00:00', 'test', 'import_balances', NULL, '1 rows written');
INSERT INTO "audit" VALUES (3, '2026-12-25T21:56:17+00:00', 'test', 'import_overtime', NULL, '2 rows written');
INSERT INTO "audit" VALUES (4, '2026-12-25T21:56:17+00:00', 'ann', 'leave_requested', 'ann', 'L-C5EF174189 annual 2026-07-06..2026-07-07');
INSERT INTO "audit" VALUES (5, '2026-12-25T21:56:17+00:00', 'boss', 'leave_approved', 'ann', 'L-C5EF174189 annual 2026-07-06..2026-07-07');
INSERT INTO "audit" VALUES (6, '2026-12-25T21:56:17+00:00', 'test', 'batch_made', NULL, 'batch 1, 1 rows');
INSERT INTO "audit" VALUES (7, '2026-12-25T21:56:17+00:00', 'hr', 'batch_entered', NULL, 'batch 1');
INSERT INTO "audit" VALUES (8, '2026-12-25T21:56:17+00:00', 'ann', 'leave_requested', 'ann', 'L-0DCB0D6E03 annual 2026-08-03..2026-08-03');
INSERT INTO "audit" VALUES (9, '2026-12-25T21:56:17+00:00', 'test', 'import_handbook', NULL, '2 rows written');
INSERT INTO "documents" VALUES (1, '/srv/pets.md', 'pets.md', 'Pets', '[]', NULL, NULL, NULL, 'en', '34241e315e319718aac255c76d26334b');
INSERT INTO "passages" VALUES (1, 1, 'Pets', NULL, 'Dogs are welcome.', '22055217fb656f4393115f25560d4e35', 'pet', 'dog are welcom', '');
