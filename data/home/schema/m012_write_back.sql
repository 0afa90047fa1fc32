-- Each run of days that hrbot enters in the HR system, or takes out of it.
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

-- The leave that goes to the HR system that way, and so not by batch.
CREATE TABLE written_types (
    office TEXT NOT NULL,
    leave_type TEXT NOT NULL,
    PRIMARY KEY (office, leave_type)
) WITHOUT ROWID;
