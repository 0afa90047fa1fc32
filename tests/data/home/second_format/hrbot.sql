-- The sample company, as commit 8adc454 left it when killed in use. Never edit or regenerate this.
BEGIN;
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
, earlier_weeks TEXT, known_since TEXT, end_date_set_on TEXT) WITHOUT ROWID;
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
    revision INTEGER NOT NULL, hours_a_day TEXT, lots TEXT, allows_for_last_day TEXT, allows_for_weeks_until TEXT,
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
, hours_a_day TEXT, resumes_as TEXT, suspended INTEGER NOT NULL DEFAULT 0, after_last_day INTEGER NOT NULL DEFAULT 0, start_time TEXT, end_time TEXT, stand_in TEXT, logged_by TEXT, logged_on TEXT, first_approved_by TEXT, decided_for TEXT, on_holiday INTEGER NOT NULL DEFAULT 0, is_move INTEGER NOT NULL DEFAULT 0, amends TEXT, given_back TEXT, announced TEXT);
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
, saved_on TEXT);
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
, model_replied INTEGER, named TEXT, may_be_listed INTEGER NOT NULL DEFAULT 0);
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
, began INTEGER NOT NULL DEFAULT 1, has_signs INTEGER NOT NULL DEFAULT 0);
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
    attempts INTEGER NOT NULL DEFAULT 0
, unconfirmed INTEGER NOT NULL DEFAULT 0, simplified INTEGER NOT NULL DEFAULT 0);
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
, questions TEXT, answered TEXT);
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
CREATE TABLE versions (part TEXT PRIMARY KEY, number INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE mentions (key TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE first_listing (id INTEGER PRIMARY KEY CHECK (id = 1));
CREATE TABLE held_notices (
    id INTEGER PRIMARY KEY,
    employee_id TEXT NOT NULL,
    text TEXT NOT NULL,
    subjects TEXT NOT NULL,
    channel TEXT NOT NULL
);
CREATE TABLE write_checks (filler BLOB);
CREATE INDEX turns_by_model_reply ON turns (model_replied) WHERE model_replied IS NOT NULL;
CREATE TABLE reported_outages (first_turn_id INTEGER PRIMARY KEY);
CREATE INDEX employees_by_end_date ON employees (end_date) WHERE end_date IS NOT NULL;
CREATE INDEX snapshots_by_date ON snapshots (as_of);
CREATE INDEX leave_suspended ON leave (id) WHERE suspended;
CREATE TABLE adjustments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    employee_id TEXT NOT NULL,
    leave_type TEXT NOT NULL,
    days TEXT NOT NULL,
    hours_a_day TEXT NOT NULL,
    made_on TEXT NOT NULL,
    expires TEXT,
    reason TEXT NOT NULL,
    revision INTEGER NOT NULL,
    announced INTEGER NOT NULL
);
CREATE INDEX adjustments_by_employee ON adjustments (employee_id);
CREATE INDEX adjustments_unannounced ON adjustments (id) WHERE NOT announced;
CREATE TABLE told (
    topic TEXT NOT NULL,
    subject TEXT NOT NULL,
    what TEXT NOT NULL,
    PRIMARY KEY (topic, subject)
) WITHOUT ROWID;
CREATE INDEX inbox_with_signs ON inbox (slack_user_id, id) WHERE has_signs;
CREATE TABLE reused_ids (former_id TEXT PRIMARY KEY, reused_id TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE admins (
    slack_user_id TEXT PRIMARY KEY,
    name TEXT,
    is_named INTEGER NOT NULL
) WITHOUT ROWID;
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
CREATE TABLE look_ups (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    viewer TEXT NOT NULL,
    employee_id TEXT NOT NULL,
    seen_as TEXT NOT NULL,
    leave_type TEXT NOT NULL,
    at REAL NOT NULL
);
CREATE TABLE ended_access (employee_id TEXT PRIMARY KEY, ended_on TEXT NOT NULL) WITHOUT ROWID;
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
CREATE TABLE leave_writes (
    key TEXT PRIMARY KEY,
    leave_id INTEGER NOT NULL,
    employee_id TEXT NOT NULL,
    days TEXT NOT NULL,
    state TEXT NOT NULL,
    remote_id TEXT,
    misses INTEGER NOT NULL,
    conflict TEXT
) WITHOUT ROWID;
CREATE INDEX leave_writes_by_employee ON leave_writes (employee_id);
CREATE INDEX leave_writes_open ON leave_writes (leave_id)
    WHERE state NOT IN ('confirmed', 'closed');
CREATE TABLE written_types (
    office TEXT NOT NULL,
    leave_type TEXT NOT NULL,
    PRIMARY KEY (office, leave_type)
) WITHOUT ROWID;
CREATE TABLE sync_link (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    state TEXT NOT NULL
);
CREATE TABLE sync_people (
    remote_id TEXT PRIMARY KEY,
    employee_id TEXT NOT NULL UNIQUE,
    digest TEXT
) WITHOUT ROWID;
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
CREATE TABLE sync_conflicts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    employee_id TEXT,
    text TEXT NOT NULL,
    is_told INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE sync_news (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    employee_id TEXT NOT NULL,
    for_hr INTEGER NOT NULL,
    text TEXT NOT NULL,
    leave_ids TEXT NOT NULL
);
CREATE TABLE case_replies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    case_id INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
    author TEXT NOT NULL,
    text TEXT,
    status TEXT NOT NULL,
    at REAL NOT NULL,
    kept_as INTEGER REFERENCES documents ON DELETE SET NULL
);
CREATE INDEX case_replies_by_case ON case_replies (case_id);
INSERT INTO "_sqlite_migrations" VALUES(1,'hrbot','m001_first_schema','2026-12-29 21:51:10.311573+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'hrbot','m002_versions','2026-12-29 21:51:10.312589+00:00');
INSERT INTO "_sqlite_migrations" VALUES(3,'hrbot','m003_delivery','2026-12-29 21:51:10.320121+00:00');
INSERT INTO "_sqlite_migrations" VALUES(4,'hrbot','m004_model_outages','2026-12-29 21:51:10.322093+00:00');
INSERT INTO "_sqlite_migrations" VALUES(5,'hrbot','m005_balances_over_time','2026-12-29 21:51:10.331912+00:00');
INSERT INTO "_sqlite_migrations" VALUES(6,'hrbot','m006_discretion','2026-12-29 21:51:10.335811+00:00');
INSERT INTO "_sqlite_migrations" VALUES(7,'hrbot','m007_admins','2026-12-29 21:51:10.340047+00:00');
INSERT INTO "_sqlite_migrations" VALUES(8,'hrbot','m007_settings_changes','2026-12-29 21:51:10.341814+00:00');
INSERT INTO "_sqlite_migrations" VALUES(9,'hrbot','m008_people','2026-12-29 21:51:10.343344+00:00');
INSERT INTO "_sqlite_migrations" VALUES(10,'hrbot','m009_changes_to_leave','2026-12-29 21:51:10.352742+00:00');
INSERT INTO "_sqlite_migrations" VALUES(11,'hrbot','m010_delegations_and_posts','2026-12-29 21:51:10.355326+00:00');
INSERT INTO "_sqlite_migrations" VALUES(12,'hrbot','m012_write_back','2026-12-29 21:51:10.357429+00:00');
INSERT INTO "_sqlite_migrations" VALUES(13,'hrbot','m013_live_link','2026-12-29 21:51:10.360402+00:00');
INSERT INTO "_sqlite_migrations" VALUES(14,'hrbot','m014_replies','2026-12-29 21:51:10.363517+00:00');
INSERT INTO "_sqlite_migrations" VALUES(15,'hrbot','m015_upload_questions','2026-12-29 21:51:10.366140+00:00');
INSERT INTO "employees" VALUES('E001','林雅婷','yating.lin@example.com','taipei','2016-01-01','Engineering','E020',NULL,NULL,'UE001',0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E002','陳志豪','chihhao.chen@example.com','taipei','2023-02-01','Engineering','E001',NULL,NULL,'UE002',0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E003','王怡君','yichun.wang@example.com','taipei','2024-01-01','Engineering','E001',NULL,NULL,'UE003',0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E004','張淑芬','shufen.chang@example.com','taipei','2019-02-01','People','E020',NULL,NULL,'UE004',0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E005','李冠宇','kuanyu.lee@example.com','taipei','2025-10-01','Engineering','E001',NULL,NULL,'UE005',0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E006','黃佩珊','peishan.huang@example.com','taipei','2021-03-01','Engineering','E001',NULL,NULL,'UE006',0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E007','吳承翰','chenghan.wu@example.com','taipei','2026-03-01','Engineering','E001',NULL,NULL,'UE007',0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E008','Imogen Harker','imogen.harker@example.com','london','2020-08-01','Sales','E020',NULL,NULL,'UE008',0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E009','Tariq Osei','tariq.osei@example.com','london','2023-11-01','Sales','E008',NULL,NULL,'UE009',0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E010','Nia Pemberton','nia.pemberton@example.com','london','2022-09-01','Sales','E008',NULL,'Mon Tue Wed','UE010',0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E011','Callum Reyes','callum.reyes@example.com','london','2022-02-01','People','E020',NULL,NULL,'UE011',0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E012','Freya Lindqvist','freya.lindqvist@example.com','london','2024-04-01','Sales','E008',NULL,NULL,'UE012',0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E013','Dev Okafor','dev.okafor@example.com','london','2024-11-01','Sales','E008',NULL,NULL,'UE013',0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E014','Marisol Vance','marisol.vance@example.com','new-york','2018-06-01','Support','E020',NULL,NULL,'UE014',0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E015','Jonah Whitlock','jonah.whitlock@example.com','new-york','2024-08-01','Support','E014',NULL,NULL,'UE015',0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E016','Priya Castellano','priya.castellano@example.com','new-york','2023-05-01','Support','E014',NULL,NULL,'UE016',0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E017','Theo Brandt','theo.brandt@example.com','new-york','2025-03-01','Support','E014',NULL,NULL,'UE017',0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E018','Wen Adeyemi','wen.adeyemi@example.com','new-york','2021-08-01','Support','E014',NULL,NULL,'UE018',0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E019','Owen Tate','owen.tate@example.com','new-york','2022-05-01','Support','E014','2026-05-06',NULL,NULL,0,NULL,'2026-06-15',NULL);
INSERT INTO "employees" VALUES('E020','Helena Moss','helena.moss@example.com','london','2014-10-01','Leadership',NULL,NULL,NULL,'UE020',0,NULL,'2026-06-15',NULL);
INSERT INTO "slack_accounts" VALUES('UE001','yating.lin@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE002','chihhao.chen@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE003','yichun.wang@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE004','shufen.chang@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE005','kuanyu.lee@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE006','peishan.huang@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE007','chenghan.wu@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE008','imogen.harker@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE009','tariq.osei@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE010','nia.pemberton@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE011','callum.reyes@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE012','freya.lindqvist@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE013','dev.okafor@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE014','marisol.vance@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE015','jonah.whitlock@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE016','priya.castellano@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE017','theo.brandt@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE018','wen.adeyemi@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE019','owen.tate@example.com',1,1,0,0);
INSERT INTO "slack_accounts" VALUES('UE020','helena.moss@example.com',1,1,0,0);
INSERT INTO "snapshots" VALUES('E001','annual','2026-06-15','16','4','12',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E001','sick','2026-06-15','30','0','30',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E002','annual','2026-06-15','14','5','9',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E002','sick','2026-06-15','30','2','28',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E003','annual','2026-06-15','10','5/2','15/2',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E003','sick','2026-06-15','30','1','29',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E004','annual','2026-06-15','15','9','6',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E004','sick','2026-06-15','30','0','30',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E005','annual','2026-06-15','3','1','2',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E005','sick','2026-06-15','30','0','30',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E006','annual','2026-06-15','18','1','17','3','2027-02-28','days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E006','sick','2026-06-15','30','4','26',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E007','annual','2026-06-15','0','0','0',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E007','sick','2026-06-15','30','0','30',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E008','annual','2026-06-15','28','11','17',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E008','sick','2026-06-15',NULL,'0',NULL,NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E009','annual','2026-06-15','28','17/2','39/2',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E009','sick','2026-06-15',NULL,'3',NULL,NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E010','annual','2026-06-15','84/5','6','54/5',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E010','sick','2026-06-15',NULL,'1',NULL,NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E011','annual','2026-06-15','28','14','14',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E011','sick','2026-06-15',NULL,'0',NULL,NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E012','annual','2026-06-15','33','2','31','5','2026-12-31','days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E012','sick','2026-06-15',NULL,'0',NULL,NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E013','annual','2026-06-15','28','12','16',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E013','sick','2026-06-15',NULL,'5',NULL,NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E014','annual','2026-06-15','15','7','8',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E014','sick','2026-06-15','10','1','9',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E015','annual','2026-06-15','15','4','11',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E015','sick','2026-06-15','10','3','7',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E016','annual','2026-06-15','15','9','6',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E016','sick','2026-06-15','10','0','10',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E017','annual','2026-06-15','15','29/2','1/2',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E017','sick','2026-06-15','10','2','8',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E018','annual','2026-06-15','15','0','15',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E018','sick','2026-06-15','10','0','10',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E020','annual','2026-06-15','28','5','23',NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "snapshots" VALUES('E020','sick','2026-06-15',NULL,'0',NULL,NULL,NULL,'days',0,1,NULL,NULL,NULL,NULL);
INSERT INTO "leave" VALUES(1,'H-37EE064A04','E003','annual','2026-06-22','2026-06-23','day','approved',1,'[["2026-06-22","1","day",false,["0001-01-01",0],null,true,false],["2026-06-23","1","day",false,["0001-01-01",0],null,true,false]]',0,'',NULL,'','[]',0.0,0,'8',NULL,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,NULL);
INSERT INTO "leave" VALUES(2,'H-729BE51AA1','E006','annual','2026-06-22','2026-06-22','day','approved',1,'[["2026-06-22","1","day",false,["0001-01-01",0],null,true,false]]',0,'',NULL,'','[]',0.0,0,'8',NULL,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,NULL);
INSERT INTO "leave" VALUES(3,'H-5E77EE79E8','E012','annual','2026-06-22','2026-06-24','day','approved',1,'[["2026-06-22","1","day",false,["0001-01-01",0],null,true,false],["2026-06-23","1","day",false,["0001-01-01",0],null,true,false],["2026-06-24","1","day",false,["0001-01-01",0],null,true,false]]',0,'',NULL,'','[]',0.0,0,'8',NULL,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,NULL);
INSERT INTO "leave" VALUES(4,'H-E3DFFA67D9','E016','annual','2026-06-22','2026-06-23','day','approved',1,'[["2026-06-22","1","day",false,["0001-01-01",0],null,true,false],["2026-06-23","1","day",false,["0001-01-01",0],null,true,false]]',0,'',NULL,'','[]',0.0,0,'8',NULL,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,NULL);
INSERT INTO "leave" VALUES(5,'L-8B777CDC57','E009','annual','2026-07-06','2026-07-07','day','draft',0,'[["2026-07-06","1","day",false,null,null,false,false],["2026-07-07","1","day",false,null,null,false,false]]',0,'',NULL,'','[]',1.79858107573416638375e+09,0,'8',NULL,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,NULL);
INSERT INTO "leave" VALUES(6,'L-AF5726BDAB','E005','annual','2026-07-08','2026-07-08','day','pending',0,'[["2026-07-08","1","day",false,null,null,false,false]]',0,'',NULL,'','["E001"]',1.79858107595217680931e+09,25,'8',NULL,0,0,NULL,NULL,NULL,NULL,'2026-06-15',NULL,NULL,0,0,NULL,NULL,NULL);
INSERT INTO "overtime" VALUES('E001','2026-05-01','4');
INSERT INTO "overtime" VALUES('E001','2026-05-02','2');
INSERT INTO "overtime" VALUES('E001','2026-06-01','2');
INSERT INTO "overtime" VALUES('E002','2026-05-01','4');
INSERT INTO "overtime" VALUES('E002','2026-05-02','4');
INSERT INTO "overtime" VALUES('E002','2026-05-03','4');
INSERT INTO "overtime" VALUES('E002','2026-06-01','7/2');
INSERT INTO "overtime" VALUES('E003','2026-05-01','4');
INSERT INTO "overtime" VALUES('E003','2026-05-02','4');
INSERT INTO "overtime" VALUES('E003','2026-05-03','4');
INSERT INTO "overtime" VALUES('E003','2026-05-04','4');
INSERT INTO "overtime" VALUES('E003','2026-05-05','4');
INSERT INTO "overtime" VALUES('E003','2026-05-06','4');
INSERT INTO "overtime" VALUES('E003','2026-05-07','4');
INSERT INTO "overtime" VALUES('E003','2026-05-08','4');
INSERT INTO "overtime" VALUES('E003','2026-05-09','4');
INSERT INTO "overtime" VALUES('E003','2026-05-10','4');
INSERT INTO "overtime" VALUES('E003','2026-05-11','4');
INSERT INTO "overtime" VALUES('E003','2026-06-01','4');
INSERT INTO "overtime" VALUES('E003','2026-06-02','4');
INSERT INTO "overtime" VALUES('E003','2026-06-03','4');
INSERT INTO "overtime" VALUES('E003','2026-06-04','4');
INSERT INTO "overtime" VALUES('E003','2026-06-05','4');
INSERT INTO "overtime" VALUES('E003','2026-06-06','4');
INSERT INTO "overtime" VALUES('E003','2026-06-07','4');
INSERT INTO "overtime" VALUES('E003','2026-06-08','4');
INSERT INTO "overtime" VALUES('E003','2026-06-09','4');
INSERT INTO "overtime" VALUES('E003','2026-06-10','4');
INSERT INTO "overtime" VALUES('E004','2026-05-01','3/2');
INSERT INTO "overtime" VALUES('E005','2026-05-01','4');
INSERT INTO "overtime" VALUES('E005','2026-05-02','4');
INSERT INTO "overtime" VALUES('E005','2026-05-03','4');
INSERT INTO "overtime" VALUES('E005','2026-05-04','4');
INSERT INTO "overtime" VALUES('E005','2026-05-05','4');
INSERT INTO "overtime" VALUES('E005','2026-05-06','1');
INSERT INTO "overtime" VALUES('E005','2026-06-01','4');
INSERT INTO "overtime" VALUES('E005','2026-06-02','4');
INSERT INTO "overtime" VALUES('E007','2026-05-01','4');
INSERT INTO "overtime" VALUES('E007','2026-06-01','1');
INSERT INTO "overtime" VALUES('E008','2026-05-01','3');
INSERT INTO "overtime" VALUES('E009','2026-05-01','4');
INSERT INTO "overtime" VALUES('E009','2026-05-02','3');
INSERT INTO "overtime" VALUES('E009','2026-06-01','5/2');
INSERT INTO "overtime" VALUES('E012','2026-05-01','4');
INSERT INTO "overtime" VALUES('E012','2026-05-02','1');
INSERT INTO "overtime" VALUES('E013','2026-06-01','4');
INSERT INTO "overtime" VALUES('E013','2026-06-02','2');
INSERT INTO "overtime" VALUES('E014','2026-05-01','2');
INSERT INTO "overtime" VALUES('E015','2026-05-01','4');
INSERT INTO "overtime" VALUES('E015','2026-05-02','4');
INSERT INTO "overtime" VALUES('E015','2026-05-03','3/2');
INSERT INTO "overtime" VALUES('E015','2026-06-01','4');
INSERT INTO "overtime" VALUES('E017','2026-06-01','1');
INSERT INTO "overtime" VALUES('E018','2026-05-01','4');
INSERT INTO "overtime" VALUES('E018','2026-05-02','4');
INSERT INTO "overtime" VALUES('E018','2026-05-03','4');
INSERT INTO "overtime" VALUES('E018','2026-05-04','2');
INSERT INTO "overtime" VALUES('E018','2026-06-01','4');
INSERT INTO "overtime" VALUES('E018','2026-06-02','4');
INSERT INTO "overtime" VALUES('E018','2026-06-03','2');
INSERT INTO "overtime_months" VALUES('london','2026-05','2026-05-31');
INSERT INTO "overtime_months" VALUES('london','2026-06','2026-06-15');
INSERT INTO "overtime_months" VALUES('new-york','2026-05','2026-05-31');
INSERT INTO "overtime_months" VALUES('new-york','2026-06','2026-06-15');
INSERT INTO "overtime_months" VALUES('taipei','2026-05','2026-05-31');
INSERT INTO "overtime_months" VALUES('taipei','2026-06','2026-06-15');
INSERT INTO "imports" VALUES('employees','2026-06-15');
INSERT INTO "imports" VALUES('balances','2026-06-15');
INSERT INTO "imports" VALUES('leave','2026-06-15');
INSERT INTO "imports" VALUES('overtime','2026-06-15');
INSERT INTO "imports" VALUES('handbook','2026-06-15');
INSERT INTO "audit" VALUES(1,'2026-12-29T21:51:10+00:00','sample','import_employees',NULL,'20 rows written');
INSERT INTO "audit" VALUES(2,'2026-12-29T21:51:10+00:00','sample','import_balances',NULL,'38 rows written');
INSERT INTO "audit" VALUES(3,'2026-12-29T21:51:10+00:00','sample','import_leave',NULL,'4 rows written');
INSERT INTO "audit" VALUES(4,'2026-12-29T21:51:10+00:00','sample','import_overtime',NULL,'66 rows written');
INSERT INTO "audit" VALUES(5,'2026-12-29T21:51:10+00:00','sample','import_handbook',NULL,'48 rows written');
INSERT INTO "audit" VALUES(6,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E011','UE011');
INSERT INTO "audit" VALUES(7,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E007','UE007');
INSERT INTO "audit" VALUES(8,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E002','UE002');
INSERT INTO "audit" VALUES(9,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E013','UE013');
INSERT INTO "audit" VALUES(10,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E012','UE012');
INSERT INTO "audit" VALUES(11,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E020','UE020');
INSERT INTO "audit" VALUES(12,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E008','UE008');
INSERT INTO "audit" VALUES(13,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E015','UE015');
INSERT INTO "audit" VALUES(14,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E005','UE005');
INSERT INTO "audit" VALUES(15,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E014','UE014');
INSERT INTO "audit" VALUES(16,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E010','UE010');
INSERT INTO "audit" VALUES(17,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E006','UE006');
INSERT INTO "audit" VALUES(18,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E016','UE016');
INSERT INTO "audit" VALUES(19,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E004','UE004');
INSERT INTO "audit" VALUES(20,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E009','UE009');
INSERT INTO "audit" VALUES(21,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E017','UE017');
INSERT INTO "audit" VALUES(22,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E018','UE018');
INSERT INTO "audit" VALUES(23,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E001','UE001');
INSERT INTO "audit" VALUES(24,'2026-12-29T21:51:15+00:00','hrbot','slack_linked','E003','UE003');
INSERT INTO "audit" VALUES(25,'2026-12-29T21:51:15+00:00','E005','leave_requested','E005','L-AF5726BDAB annual 2026-07-08..2026-07-08');
INSERT INTO "audit" VALUES(26,'2026-12-29T21:51:16+00:00','E010','case_open','E010','case 1');
INSERT INTO "documents" VALUES(1,'sample','london.md','London office','["london"]',NULL,NULL,NULL,'en','6fbf84004702cd0c984edaa05df85574',NULL);
INSERT INTO "documents" VALUES(2,'sample','new-york.md','New York office','["new-york"]',NULL,NULL,NULL,'en','fe79e090f847595445ed3fa61dfb303e',NULL);
INSERT INTO "documents" VALUES(3,'sample','taipei.md','Taipei office','["taipei"]',NULL,NULL,NULL,'en','c9bad383d14df7d315a90fc39c86a9c1',NULL);
INSERT INTO "documents" VALUES(4,'sample','taipei.zh.md','台北辦公室規定','["taipei"]',NULL,NULL,NULL,'zh-TW','d4dd33603863eebb6f7423e834e88359',NULL);
INSERT INTO "documents" VALUES(5,'sample','working-here.md','Working here','[]',NULL,NULL,NULL,'en','0887a1c222e2eb75a62554611d6bf2e6',NULL);
INSERT INTO "documents" VALUES(6,'sample','working-here.zh.md','工作須知','[]',NULL,NULL,NULL,'zh-TW','d498b26823da3248747176044452c31c',NULL);
INSERT INTO "passages" VALUES(1,1,'London office › Annual leave',NULL,'Full-time staff have 28 days of annual leave a calendar year, plus bank holidays. Part-time staff have the same pro rata. You may carry over up to 5 unused days into the next year.','915ffed8340e1c353f639622793f210e','london offic annual leav','full time staff have 28 day of annual leav a calendar year plus bank holiday part time staff have the same pro rata you may carri over up to 5 unus day into the next year','');
INSERT INTO "passages" VALUES(2,1,'London office › Sick leave',NULL,'Tell your manager by 10:00 on the first day. You can self-certify for 7 days; after that you need a fit note from a doctor. Sick leave is on full pay for 4 weeks a year.','5973124d1a83ca32c9dab222ac2ba98a','london offic sick leav','tell your manag by 10 00 on the first day you can self certifi for 7 day after that you need a fit note from a doctor sick leav is on full pay for 4 week a year','');
INSERT INTO "passages" VALUES(3,1,'London office › Family leave',NULL,'Maternity leave is up to 52 weeks, of which 26 are on full pay. Paternity leave is 6 weeks on full pay. Bereavement leave is 10 days.','8ceb4315e4bd9fd1a6d551bdadec268b','london offic famili leav','matern leav is up to 52 week of which 26 are on full pay patern leav is 6 week on full pay bereav leav is 10 day','');
INSERT INTO "passages" VALUES(4,1,'London office › Overtime',NULL,'Overtime is not paid. Take time off in lieu within 3 months.','f28c92a19103c6c8883abe5d60b7fbd7','london offic overtim','overtim is not paid take time off in lieu within 3 month','');
INSERT INTO "passages" VALUES(5,1,'London office › Pension',NULL,'The company pays 6% of your salary into your pension if you pay at least 4%.','d7701fb159d14b3c9930219365684c04','london offic pension','the compani pay 6 of your salari into your pension if you pay at least 4','');
INSERT INTO "passages" VALUES(6,1,'London office › Payday',NULL,'Salaries are paid on the 25th of each month.','27c2478643d60f03804183f42639d4ca','london offic payday','salari are paid on the 25th of each month','');
INSERT INTO "passages" VALUES(7,2,'New York office › Paid time off',NULL,'You have 15 days of PTO a calendar year, pro rata in the year that you join. Unused PTO does not carry over.','ed5ca66e5eaf463dcea70a5c1de45667','new york offic paid time off','you have 15 day of pto a calendar year pro rata in the year that you join unus pto doe not carri over','');
INSERT INTO "passages" VALUES(8,2,'New York office › Sick leave',NULL,'You have 10 paid sick days a year, for yourself or to care for a family member.','b1dd5db35652410e4d05f013f25472e4','new york offic sick leav','you have 10 paid sick day a year for yourself or to care for a famili member','');
INSERT INTO "passages" VALUES(9,2,'New York office › Family leave',NULL,'Parental leave is 16 weeks on full pay, for any parent. Bereavement leave is 5 days.','6529224859da0a809f882eb6f5bb9fee','new york offic famili leav','parent leav is 16 week on full pay for ani parent bereav leav is 5 day','');
INSERT INTO "passages" VALUES(10,2,'New York office › Overtime',NULL,'Non-exempt employees are paid time and a half for work over 40 hours in a week.','7b34b0a936096751662d724b9c6b22b3','new york offic overtim','non exempt employe are paid time and a half for work over 40 hour in a week','');
INSERT INTO "passages" VALUES(11,2,'New York office › Retirement',NULL,'The company matches 401(k) contributions up to 5% of your salary.','896413417721bd6e1851dc3050c3d55d','new york offic retir','the compani match 401 k contribut up to 5 of your salari','');
INSERT INTO "passages" VALUES(12,2,'New York office › Payday',NULL,'Salaries are paid every second Friday.','ae0f07296514838a8250858f1b492d1d','new york offic payday','salari are paid everi second friday','');
INSERT INTO "passages" VALUES(13,3,'Taipei office › Annual leave',NULL,'Annual leave grows with service: 3 days after six months, 7 after one year, 10 after two, 14 after three and 15 after five. From ten years it rises by a day a year, up to 30. You choose the dates, and your manager may only ask you to move them.
Unused annual leave is paid out at the end of your leave year, or carried over for one year. Carried-over days are used first.','1f7170cf43112fd4fe323b4320442505','taipei offic annual leav','annual leav grow with servic 3 day after six month 7 after one year 10 after two 14 after three and 15 after five from ten year it rise by a day a year up to 30 you choos the date and your manag may onli ask you to move them unus annual leav is paid out at the end of your leav year or carri over for one year carri over day are use first','');
INSERT INTO "passages" VALUES(14,3,'Taipei office › Sick leave',NULL,'Sick leave is up to 30 days a year, at half pay. For 3 days or more in a row, bring a medical certificate.','7b44e93844f51ef554cc036e9cc6ddc8','taipei offic sick leav','sick leav is up to 30 day a year at half pay for 3 day or more in a row bring a medic certif','');
INSERT INTO "passages" VALUES(15,3,'Taipei office › Personal and family care leave',NULL,'Personal leave is up to 14 days a year, unpaid. Family care leave is 7 days a year, within those 14.','f0958d220918fc5b691109e4efcf27ca','taipei offic person and famili care leav','person leav is up to 14 day a year unpaid famili care leav is 7 day a year within those 14','');
INSERT INTO "passages" VALUES(16,3,'Taipei office › Marriage and bereavement leave',NULL,'Marriage leave is 8 days, on full pay. Bereavement leave is 8 days for a parent or spouse, 6 for a grandparent, child or parent-in-law, and 3 for a sibling.','824e454d5f341cba28ab95d0d0a93924','taipei offic marriag and bereav leav','marriag leav is 8 day on full pay bereav leav is 8 day for a parent or spous 6 for a grandpar child or parent in law and 3 for a sibl','');
INSERT INTO "passages" VALUES(17,3,'Taipei office › Maternity and paternity leave',NULL,'Maternity leave is 8 weeks. Paternity leave is 7 days, on full pay.','9acf858fecb975c15b12d457a766619a','taipei offic matern and patern leav','matern leav is 8 week patern leav is 7 day on full pay','');
INSERT INTO "passages" VALUES(18,3,'Taipei office › Overtime',NULL,'Overtime needs your manager''s agreement first, and is limited to 46 hours a month. On a weekday the first 2 hours are paid at a third extra, and later hours at two thirds extra. You may take time off in lieu instead.','a4beb3498333729f1d553b217f2d667d','taipei offic overtim','overtim need your manag agreement first and is limit to 46 hour a month on a weekday the first 2 hour are paid at a third extra and later hour at two third extra you may take time off in lieu instead','');
INSERT INTO "passages" VALUES(19,3,'Taipei office › Typhoons',NULL,'When Taipei City suspends work, the office closes on full pay, and leave booked for that day is given back.','62d04ba41431389f28391b96b9662c43','taipei offic typhoon','when taipei citi suspend work the offic close on full pay and leav book for that day is given back','');
INSERT INTO "passages" VALUES(20,3,'Taipei office › Payday',NULL,'Salaries are paid on the 5th of each month.','abaeb9c56115e2375ab3d591d5180289','taipei offic payday','salari are paid on the 5th of each month','');
INSERT INTO "passages" VALUES(21,4,'台北辦公室規定 › 特別休假',NULL,'特別休假依年資給予：滿六個月 3 日，滿一年 7 日，滿二年 10 日，滿三年 14 日，滿五年 15 日；滿十年起每年加給一日，至 30 日為止。休假日期由員工排定，主管只能協商調整。
年度終結時未休的特別休假，可以折發工資，或遞延一年；遞延的日數優先使用。','8ce872de1c0c4c768f66b181b583e41e','台北 北办 办公 公室 室规 规定 特别 别休 休假','特别 别休 休假 假依 依年 年资 资给 给予 满六 六个 个月 3 日 满一 一年 7 日 满二 二年 10 日 满三 三年 14 日 满五 五年 15 日 满十 十年 年起 起每 每年 年加 加给 给一 一日 至 30 日为 为止 休假 假日 日期 期由 由员 员工 工排 排定 主管 管只 只能 能协 协商 商调 调整 年度 度终 终结 结时 时未 未休 休的 的特 特别 别休 休假 可以 以折 折发 发工 工资 或递 递延 延一 一年 递延 延的 的日 日数 数优 优先 先使 使用','台 北 办 公 室 规 定 特 别 休 假 特 别 休 假 依 年 资 给 予 满 六 个 月 日 满 一 年 日 满 二 年 日 满 三 年 日 满 五 年 日 满 十 年 起 每 年 加 给 一 日 至 日 为 止 休 假 日 期 由 员 工 排 定 主 管 只 能 协 商 调 整 年 度 终 结 时 未 休 的 特 别 休 假 可 以 折 发 工 资 或 递 延 一 年 递 延 的 日 数 优 先 使 用');
INSERT INTO "passages" VALUES(22,4,'台北辦公室規定 › 病假',NULL,'普通傷病假一年以 30 日為限，工資折半發給。連續請病假 3 日以上，請附診斷證明。','9c2a3a4eb3533e7ac381aea927d783b5','台北 北办 办公 公室 室规 规定 病假','普通 通伤 伤病 病假 假一 一年 年以 30 日为 为限 工资 资折 折半 半发 发给 连续 续请 请病 病假 3 日以 以上 请附 附诊 诊断 断证 证明','台 北 办 公 室 规 定 病 假 普 通 伤 病 假 一 年 以 日 为 限 工 资 折 半 发 给 连 续 请 病 假 日 以 上 请 附 诊 断 证 明');
INSERT INTO "passages" VALUES(23,4,'台北辦公室規定 › 事假與家庭照顧假',NULL,'事假一年以 14 日為限，不給工資。家庭照顧假一年 7 日，併入事假計算。','2a8f864052aa8a2573fc94f6f0611ed4','台北 北办 办公 公室 室规 规定 事假 假与 与家 家庭 庭照 照顾 顾假','事假 假一 一年 年以 14 日为 为限 不给 给工 工资 家庭 庭照 照顾 顾假 假一 一年 7 日 并入 入事 事假 假计 计算','台 北 办 公 室 规 定 事 假 与 家 庭 照 顾 假 事 假 一 年 以 日 为 限 不 给 工 资 家 庭 照 顾 假 一 年 日 并 入 事 假 计 算');
INSERT INTO "passages" VALUES(24,4,'台北辦公室規定 › 婚假與喪假',NULL,'婚假 8 日，工資照給。父母或配偶過世，喪假 8 日；祖父母、子女或配偶之父母過世，6 日；兄弟姊妹過世，3 日。','177f787ab103612a76860fe4dd51ee91','台北 北办 办公 公室 室规 规定 婚假 假与 与丧 丧假','婚假 8 日 工资 资照 照给 父母 母或 或配 配偶 偶过 过世 丧假 8 日 祖父 父母 子女 女或 或配 配偶 偶之 之父 父母 母过 过世 6 日 兄弟 弟姊 姊妹 妹过 过世 3 日','台 北 办 公 室 规 定 婚 假 与 丧 假 婚 假 日 工 资 照 给 父 母 或 配 偶 过 世 丧 假 日 祖 父 母 子 女 或 配 偶 之 父 母 过 世 日 兄 弟 姊 妹 过 世 日');
INSERT INTO "passages" VALUES(25,4,'台北辦公室規定 › 產假與陪產假',NULL,'產假 8 週。陪產檢及陪產假 7 日，工資照給。','bfb6c476cbcc536fb59f0f3d34024f13','台北 北办 办公 公室 室规 规定 产假 假与 与陪 陪产 产假','产假 8 周 陪产 产检 检及 及陪 陪产 产假 7 日 工资 资照 照给','台 北 办 公 室 规 定 产 假 与 陪 产 假 产 假 周 陪 产 检 及 陪 产 假 日 工 资 照 给');
INSERT INTO "passages" VALUES(26,4,'台北辦公室規定 › 加班',NULL,'加班須事先經主管同意，每月不得超過 46 小時。平日加班費：前 2 小時按時薪加給三分之一，之後加給三分之二。也可以選擇補休。','a5165bca623a66ebbce1557d10201948','台北 北办 办公 公室 室规 规定 加班','加班 班须 须事 事先 先经 经主 主管 管同 同意 每月 月不 不得 得超 超过 46 小时 平日 日加 加班 班费 前 2 小时 时按 按时 时薪 薪加 加给 给三 三分 分之 之一 之后 后加 加给 给三 三分 分之 之二 也可 可以 以选 选择 择补 补休','台 北 办 公 室 规 定 加 班 加 班 须 事 先 经 主 管 同 意 每 月 不 得 超 过 小 时 平 日 加 班 费 前 小 时 按 时 薪 加 给 三 分 之 一 之 后 加 给 三 分 之 二 也 可 以 选 择 补 休');
INSERT INTO "passages" VALUES(27,4,'台北辦公室規定 › 颱風',NULL,'台北市政府宣布停止上班時，辦公室關閉，工資照給；當天已請的假會退還。','84f4234f66c334845ff0532124b300e5','台北 北办 办公 公室 室规 规定 台风','台北 北市 市政 政府 府宣 宣布 布停 停止 止上 上班 班时 办公 公室 室关 关闭 工资 资照 照给 当天 天已 已请 请的 的假 假会 会退 退还','台 北 办 公 室 规 定 台 风 台 北 市 政 府 宣 布 停 止 上 班 时 办 公 室 关 闭 工 资 照 给 当 天 已 请 的 假 会 退 还');
INSERT INTO "passages" VALUES(28,4,'台北辦公室規定 › 發薪日',NULL,'薪資於每月 5 日發放。','180f6d5d150836d5e159879fecfb0e41','台北 北办 办公 公室 室规 规定 发薪 薪日','薪资 资于 于每 每月 5 日发 发放','台 北 办 公 室 规 定 发 薪 日 薪 资 于 每 月 日 发 放');
INSERT INTO "passages" VALUES(29,5,'Working here › Remote work',NULL,'You may work from home up to 3 days a week. Agree the days with your manager. Working from another country is limited to 20 working days a year, and needs HR''s approval first.','a29ceea1f585ef84f888ee258dfdb72e','work here remot work','you may work from home up to 3 day a week agre the day with your manag work from anoth countri is limit to 20 work day a year and need hrs approv first','');
INSERT INTO "passages" VALUES(30,5,'Working here › Working hours',NULL,'Core hours are 10:00 to 16:00 local time. Outside them, arrange your day as suits you and your team.','aba9bb66b29e1e28f10461e2db673b3a','work here work hour','core hour are 10 00 to 16 00 local time outsid them arrang your day as suit you and your team','');
INSERT INTO "passages" VALUES(31,5,'Working here › Expenses',NULL,'Submit an expense claim within 30 days, with a receipt for each item. Claims are paid with the next salary.
| Expense on a business trip | Limit |
| Meals | USD 60 a day |
| Hotel | USD 220 a night |
| Flights | Economy, or premium economy over 7 hours |','bb488051d391c4b65dec30ebad14f7c6','work here expens','submit an expens claim within 30 day with a receipt for each item claim are paid with the next salari expens on a busi trip limit meal usd 60 a day hotel usd 220 a night flight economi or premium economi over 7 hour','');
INSERT INTO "passages" VALUES(32,5,'Working here › Learning',NULL,'Everyone has a learning budget of USD 1,200 a year for courses, books and conferences. It does not carry over.','652614e315363bfc2815aa9c8b63f104','work here learn','everyon has a learn budget of usd 1 200 a year for cours book and confer it doe not carri over','');
INSERT INTO "passages" VALUES(33,5,'Working here › Equipment',NULL,'Laptops are replaced every 4 years. Report a lost or stolen device to IT within 24 hours.','31859cd701cd6ad6fbfa26c0034b525d','work here equip','laptop are replac everi 4 year report a lost or stolen devic to it within 24 hour','');
INSERT INTO "passages" VALUES(34,5,'Working here › Performance reviews',NULL,'Reviews are held in April and October. Pay is reviewed once a year, after the April review.','2a0c5067acd9819ab9bb0ff7ec460567','work here perform review','review are held in april and octob pay is review onc a year after the april review','');
INSERT INTO "passages" VALUES(35,5,'Working here › Harassment, bullying and discrimination',NULL,'None of these is tolerated. To make a formal complaint, write to the confidential contact or to any member of HR. It is acknowledged within 2 working days and investigated within 30 days. Retaliation against someone who complains is itself misconduct.','9a3a8510585c4d196f94dc4bb1c6ef91','work here harass bulli and discrimin','none of these is toler to make a formal complaint write to the confidenti contact or to ani member of hr it is acknowledg within 2 work day and investig within 30 day retali against someon who complain is itself misconduct','');
INSERT INTO "passages" VALUES(36,6,'工作須知 › 遠距工作',NULL,'每週最多可在家工作 3 天，日期請與主管約定。在國外工作每年以 20 個工作天為限，並須事先經人資核准。','ee81476ebc439281f9833d531aaf021d','工作 作须 须知 远距 距工 工作','每周 周最 最多 多可 可在 在家 家工 工作 3 天 日期 期请 请与 与主 主管 管约 约定 在国 国外 外工 工作 作每 每年 年以 20 个工 工作 作天 天为 为限 并须 须事 事先 先经 经人 人资 资核 核准','工 作 须 知 远 距 工 作 每 周 最 多 可 在 家 工 作 天 日 期 请 与 主 管 约 定 在 国 外 工 作 每 年 以 个 工 作 天 为 限 并 须 事 先 经 人 资 核 准');
INSERT INTO "passages" VALUES(37,6,'工作須知 › 工作時間',NULL,'核心工時為當地時間 10:00 至 16:00，其餘時間可依個人與團隊需要彈性安排。','a4aae23b00aa2c53cbfc56058300c8e5','工作 作须 须知 工作 作时 时间','核心 心工 工时 时为 为当 当地 地时 时间 10 00 至 16 00 其余 余时 时间 间可 可依 依个 个人 人与 与团 团队 队需 需要 要弹 弹性 性安 安排','工 作 须 知 工 作 时 间 核 心 工 时 为 当 地 时 间 至 其 余 时 间 可 依 个 人 与 团 队 需 要 弹 性 安 排');
INSERT INTO "passages" VALUES(38,6,'工作須知 › 費用報銷',NULL,'費用請於 30 天內申請報銷，每筆都要附收據，款項隨下次薪資發放。
| 出差費用 | 上限 |
| 餐費 | 每天 60 美元 |
| 住宿 | 每晚 220 美元 |
| 機票 | 經濟艙；飛行超過 7 小時可搭豪華經濟艙 |','dd9705904cf731e728e04b8f234f09b1','工作 作须 须知 费用 用报 报销','费用 用请 请于 30 天内 内申 申请 请报 报销 每笔 笔都 都要 要附 附收 收据 款项 项随 随下 下次 次薪 薪资 资发 发放 出差 差费 费用 上限 餐费 每天 60 美元 住宿 每晚 220 美元 机票 经济 济舱 飞行 行超 超过 7 小时 时可 可搭 搭豪 豪华 华经 经济 济舱','工 作 须 知 费 用 报 销 费 用 请 于 天 内 申 请 报 销 每 笔 都 要 附 收 据 款 项 随 下 次 薪 资 发 放 出 差 费 用 上 限 餐 费 每 天 美 元 住 宿 每 晚 美 元 机 票 经 济 舱 飞 行 超 过 小 时 可 搭 豪 华 经 济 舱');
INSERT INTO "passages" VALUES(39,6,'工作須知 › 進修',NULL,'每人每年有 1,200 美元的進修補助，可用於課程、書籍與研討會，不得遞延。','9c1331fd2bd24a0baf98bc6dee56ea47','工作 作须 须知 进修','每人 人每 每年 年有 1 200 美元 元的 的进 进修 修补 补助 可用 用于 于课 课程 书籍 籍与 与研 研讨 讨会 不得 得递 递延','工 作 须 知 进 修 每 人 每 年 有 美 元 的 进 修 补 助 可 用 于 课 程 书 籍 与 研 讨 会 不 得 递 延');
INSERT INTO "passages" VALUES(40,6,'工作須知 › 設備',NULL,'筆電每 4 年汰換一次。設備遺失或失竊，請於 24 小時內通報資訊部門。','aba23c78df7ab759318ee2eef313ecdd','工作 作须 须知 设备','笔电 电每 4 年汰 汰换 换一 一次 设备 备遗 遗失 失或 或失 失窃 请于 24 小时 时内 内通 通报 报资 资讯 讯部 部门','工 作 须 知 设 备 笔 电 每 年 汰 换 一 次 设 备 遗 失 或 失 窃 请 于 小 时 内 通 报 资 讯 部 门');
INSERT INTO "passages" VALUES(41,6,'工作須知 › 績效考核',NULL,'每年 4 月與 10 月進行考核。調薪每年一次，在 4 月考核之後。','984061173991480127ac16fbb52be310','工作 作须 须知 绩效 效考 考核','每年 4 月与 10 月进 进行 行考 考核 调薪 薪每 每年 年一 一次 在 4 月考 考核 核之 之后','工 作 须 知 绩 效 考 核 每 年 月 与 月 进 行 考 核 调 薪 每 年 一 次 在 月 考 核 之 后');
INSERT INTO "passages" VALUES(42,6,'工作須知 › 騷擾、霸凌與歧視',NULL,'公司絕不容許這些行為。如要正式申訴，請以書面向保密窗口或任何一位人資同仁提出。公司會在 2 個工作天內回覆受理，並於 30 天內完成調查。對申訴人報復，本身即屬違紀。','9d7bc1a90b57256f8f2c43e65c0f62cd','工作 作须 须知 骚扰 霸凌 凌与 与歧 歧视','公司 司绝 绝不 不容 容许 许这 这些 些行 行为 如要 要正 正式 式申 申诉 请以 以书 书面 面向 向保 保密 密窗 窗口 口或 或任 任何 何一 一位 位人 人资 资同 同仁 仁提 提出 公司 司会 会在 2 个工 工作 作天 天内 内回 回复 复受 受理 并于 30 天内 内完 完成 成调 调查 对申 申诉 诉人 人报 报复 本身 身即 即属 属违 违纪','工 作 须 知 骚 扰 霸 凌 与 歧 视 公 司 绝 不 容 许 这 些 行 为 如 要 正 式 申 诉 请 以 书 面 向 保 密 窗 口 或 任 何 一 位 人 资 同 仁 提 出 公 司 会 在 个 工 作 天 内 回 复 受 理 并 于 天 内 完 成 调 查 对 申 诉 人 报 复 本 身 即 属 违 纪');
INSERT INTO "turns" VALUES(1,1.79858107573530793185e+09,'E009','DUE009','1798581075.000001','en','book 6 and 7 July','Please confirm.',NULL,0,'answered',3.34038239000165049219e-01,4200,4000,80,100,NULL,1,NULL,0);
INSERT INTO "turns" VALUES(2,1.79858107590059423442e+09,'E005','DUE005','1798581075.000004','zh-TW','幫我請 7/8 特休','請確認。',NULL,0,'answered',1.15209127000071021029e-01,4200,4000,80,100,NULL,1,NULL,0);
INSERT INTO "turns" VALUES(3,1.79858107601820754999e+09,'E010','DUE010','1798581075.000010','en','can I bring my dog?','Dogs are welcome.',NULL,0,'answered',2.13775550000718794763e-02,2100,2000,40,50,NULL,1,NULL,0);
INSERT INTO "turns" VALUES(4,1.79858107615012526511e+09,'E003','DUE003','1798581076.000022','en','hello','This answer was waiting to be sent.',NULL,0,'answered',1.84808930000599502818e-02,2100,2000,40,50,NULL,1,NULL,0);
INSERT INTO "cases" VALUES(1,'E010','May I bring my dog?',0,'["E004", "E011"]','','open',NULL,1.79858107609515333177e+09);
INSERT INTO "inbox" VALUES(1,'DUE009:1798581075.000001','','message','UE009',NULL,1.79858107539541888235e+09,0,'answered',1,0);
INSERT INTO "inbox" VALUES(2,'DUE005:1798581075.000004','','message','UE005',NULL,1.79858107575784516339e+09,0,'answered',1,0);
INSERT INTO "inbox" VALUES(3,'UE005:1798581075.000007:1.2.a:leave_confirm:6','','click','UE005',NULL,1.79858107594469356538e+09,0,'done',1,0);
INSERT INTO "inbox" VALUES(4,'DUE010:1798581075.000010','','message','UE010',NULL,1.79858107599363708497e+09,0,'answered',1,0);
INSERT INTO "inbox" VALUES(5,'V1798581076.000015:h:1.2.b','','click','UE010',NULL,1.79858107604846930499e+09,0,'done',1,0);
INSERT INTO "inbox" VALUES(6,'home after 5','','home','UE010',NULL,1.79858107605605864517e+09,0,'done',1,0);
INSERT INTO "inbox" VALUES(7,'UE010:1798581076.000018:1.2.a:case_send:1','','click','UE010',NULL,1.79858107609224820129e+09,0,'done',1,0);
INSERT INTO "inbox" VALUES(8,'DUE003:1798581076.000022','','message','UE003',NULL,1.79858107612779402739e+09,0,'answered',1,0);
INSERT INTO "inbox" VALUES(9,'DUE002:1798581076.000024','DUE002','message','UE002','{"place": {"channel": "DUE002", "thread": "1798581076.000024", "is_direct": true, "is_top_level": true, "has_outsiders": false}, "text": "How many days do I have left?", "mentions": [], "files": [], "user_team": null, "forwarded": [], "signs": {"topics": [], "plain": []}}',1.7985810761610193252e+09,0,NULL,1,0);
INSERT INTO "outbox" VALUES(11,'DUE003:1798581076.000022','chat.postMessage','DUE003','UE003','E003','{"text": "This answer was waiting to be sent.\nThis answer does not cite the handbook or your records. Check with HR before you rely on it.", "blocks": [{"type": "markdown", "text": "This answer was waiting to be sent."}, {"type": "context", "elements": [{"type": "mrkdwn", "text": "This answer does not cite the handbook or your records. Check with HR before you rely on it.", "verbatim": true}]}, {"type": "actions", "elements": [{"type": "button", "action_id": "feedback_up", "text": {"type": "plain_text", "text": "👍"}, "value": "4"}, {"type": "button", "action_id": "feedback_down", "text": {"type": "plain_text", "text": "👎"}, "value": "4"}, {"type": "button", "action_id": "case_write", "text": {"type": "plain_text", "text": "Ask HR"}, "value": "-"}]}], "thread_ts": "1798581076.000022", "unfurl_links": false, "unfurl_media": false}',NULL,'e8',1.79858107615110206604e+09,1,0,0);
INSERT INTO "posts" VALUES(1,'DUE009:1798581075.000001','E009','UE009','en','[{"blocks": [{"type": "markdown", "text": "Please confirm."}], "text": "Please confirm."}, {"blocks": [{"type": "actions", "elements": [{"type": "button", "action_id": "feedback_up", "text": {"type": "plain_text", "text": "\ud83d\udc4d"}, "value": "1"}, {"type": "button", "action_id": "feedback_down", "text": {"type": "plain_text", "text": "\ud83d\udc4e"}, "value": "1"}]}], "text": ""}]','DUE009','1798581075.000003',1.79858107574313879012e+09);
INSERT INTO "posts" VALUES(2,'DUE005:1798581075.000004','E005','UE005','zh-TW','[{"blocks": [{"type": "markdown", "text": "\u8acb\u78ba\u8a8d\u3002"}], "text": "\u8acb\u78ba\u8a8d\u3002"}, {"blocks": [{"type": "actions", "elements": [{"type": "button", "action_id": "feedback_up", "text": {"type": "plain_text", "text": "\ud83d\udc4d"}, "value": "2"}, {"type": "button", "action_id": "feedback_down", "text": {"type": "plain_text", "text": "\ud83d\udc4e"}, "value": "2"}]}], "text": ""}]','DUE005','1798581075.000006',1.79858107592616820336e+09);
INSERT INTO "posts" VALUES(3,'UE001:','E001','UE001','zh-TW',NULL,'DUE001','1798581075.000009',1.79858107596978259085e+09);
INSERT INTO "posts" VALUES(4,'UE010:','E010','UE010','en',NULL,'DUE010','1798581076.000017',1.79858107605451369289e+09);
INSERT INTO "posts" VALUES(5,'UE004:','E004','UE004','zh-TW',NULL,'DUE004','1798581076.000021',1.79858107609912180901e+09);
INSERT INTO "posts" VALUES(6,'UE011:','E011','UE011','en',NULL,'DUE011','1798581076.000020',1.79858107610133171076e+09);
INSERT INTO "post_cards" VALUES(1,'leave',5);
INSERT INTO "post_cards" VALUES(2,'leave',6);
INSERT INTO "post_cards" VALUES(3,'leave',6);
INSERT INTO "post_cards" VALUES(4,'case',1);
INSERT INTO "post_cards" VALUES(5,'case',1);
INSERT INTO "post_cards" VALUES(6,'case',1);
INSERT INTO "versions" VALUES('imports',5);
INSERT INTO "versions" VALUES('slack_links',20);
INSERT INTO "told" VALUES('welcome','E010','seen');
DELETE FROM sqlite_sequence;
INSERT INTO "sqlite_sequence" VALUES('audit',26);
INSERT INTO "sqlite_sequence" VALUES('leave',6);
INSERT INTO "sqlite_sequence" VALUES('documents',6);
INSERT INTO "sqlite_sequence" VALUES('inbox',9);
INSERT INTO "sqlite_sequence" VALUES('turns',4);
INSERT INTO "sqlite_sequence" VALUES('posts',6);
INSERT INTO "sqlite_sequence" VALUES('outbox',11);
INSERT INTO "sqlite_sequence" VALUES('cases',1);
CREATE TRIGGER admin_is_linked AFTER UPDATE OF slack_user_id ON employees
WHEN new.slack_user_id IN (SELECT slack_user_id FROM admins) BEGIN
    UPDATE turns SET employee_id = new.employee_id WHERE employee_id = 'slack:' || new.slack_user_id;
    UPDATE cases SET employee_id = new.employee_id WHERE employee_id = 'slack:' || new.slack_user_id;
    UPDATE uploads SET employee_id = new.employee_id WHERE employee_id = 'slack:' || new.slack_user_id;
    UPDATE posts SET viewer = new.employee_id WHERE viewer = 'slack:' || new.slack_user_id;
END;
CREATE TRIGGER admin_is_imported AFTER INSERT ON employees
WHEN new.slack_user_id IN (SELECT slack_user_id FROM admins) BEGIN
    UPDATE employees SET slack_user_id = new.slack_user_id WHERE employee_id = new.employee_id;
END;
CREATE TRIGGER admin_who_replied_is_linked AFTER UPDATE OF slack_user_id ON employees
WHEN new.slack_user_id IN (SELECT slack_user_id FROM admins) BEGIN
    UPDATE case_replies SET author = new.employee_id WHERE author = 'slack:' || new.slack_user_id;
END;
COMMIT;
