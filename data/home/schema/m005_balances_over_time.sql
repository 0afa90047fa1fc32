-- A JSON list of [last day, work_days], oldest first. A null week is the office's.
ALTER TABLE employees ADD COLUMN earlier_weeks TEXT;
ALTER TABLE employees ADD COLUMN known_since TEXT;
ALTER TABLE employees ADD COLUMN end_date_set_on TEXT;
UPDATE employees SET known_since = (SELECT imported_on FROM imports WHERE kind = 'employees');
CREATE INDEX employees_by_end_date ON employees (end_date) WHERE end_date IS NOT NULL;

ALTER TABLE snapshots ADD COLUMN hours_a_day TEXT;
ALTER TABLE snapshots ADD COLUMN lots TEXT;
ALTER TABLE snapshots ADD COLUMN allows_for_last_day TEXT;
ALTER TABLE snapshots ADD COLUMN allows_for_weeks_until TEXT;
CREATE INDEX snapshots_by_date ON snapshots (as_of);

ALTER TABLE leave ADD COLUMN hours_a_day TEXT;
ALTER TABLE leave ADD COLUMN resumes_as TEXT;
ALTER TABLE leave ADD COLUMN suspended INTEGER NOT NULL DEFAULT 0;
ALTER TABLE leave ADD COLUMN after_last_day INTEGER NOT NULL DEFAULT 0;
CREATE INDEX leave_suspended ON leave (id) WHERE suspended;

-- Hours were stored as days of the length that each office has now.
UPDATE snapshots SET hours_a_day = o.hours_a_day FROM employees e JOIN temp.offices o USING (office)
    WHERE e.employee_id = snapshots.employee_id AND snapshots.unit = 'hours';
UPDATE leave SET hours_a_day = o.hours_a_day FROM employees e JOIN temp.offices o USING (office)
    WHERE e.employee_id = leave.employee_id;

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

-- What a job has last told people about something, so that it says each thing once.
CREATE TABLE told (
    topic TEXT NOT NULL,
    subject TEXT NOT NULL,
    what TEXT NOT NULL,
    PRIMARY KEY (topic, subject)
) WITHOUT ROWID;
