-- What the person said of the event that the leave is for: [is new, its day, its last day, its case].
ALTER TABLE leave ADD COLUMN event TEXT;

CREATE TABLE deferrals (
    employee_id TEXT NOT NULL,
    year_ends TEXT NOT NULL,
    defers INTEGER NOT NULL,
    answered_on TEXT NOT NULL,
    PRIMARY KEY (employee_id, year_ends)
) WITHOUT ROWID;
