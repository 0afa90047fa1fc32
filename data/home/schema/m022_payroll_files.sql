-- What payroll has been given, so that a later file can correct it.
CREATE TABLE payroll_files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    month TEXT NOT NULL,
    -- How far the audit trail and large imports had got when it was made.
    revision INTEGER NOT NULL,
    large_imports INTEGER NOT NULL,
    -- 'made' while its lines are stored, then 'taken', and 'dropped' once replaced or too old.
    state TEXT NOT NULL DEFAULT 'made'
);

CREATE TABLE payroll_lines (
    file_id INTEGER NOT NULL REFERENCES payroll_files,
    employee_id TEXT NOT NULL,
    month TEXT NOT NULL, -- If it is not its file's, the line is a correction.
    office TEXT NOT NULL,
    leave_type TEXT NOT NULL,
    is_payout INTEGER NOT NULL,
    pay TEXT,
    first_day TEXT NOT NULL,
    last_day TEXT NOT NULL,
    days TEXT NOT NULL,
    hours TEXT
);
CREATE INDEX payroll_lines_by_file ON payroll_lines (file_id);
CREATE INDEX payroll_lines_by_employee ON payroll_lines (employee_id);
