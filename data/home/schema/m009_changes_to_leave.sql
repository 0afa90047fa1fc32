-- "14:00" or "midday", where the first or last day is not taken whole.
ALTER TABLE leave ADD COLUMN start_time TEXT;
ALTER TABLE leave ADD COLUMN end_time TEXT;
ALTER TABLE leave ADD COLUMN stand_in TEXT;
ALTER TABLE leave ADD COLUMN logged_by TEXT;
ALTER TABLE leave ADD COLUMN logged_on TEXT;
ALTER TABLE leave ADD COLUMN first_approved_by TEXT;
ALTER TABLE leave ADD COLUMN decided_for TEXT;
ALTER TABLE leave ADD COLUMN on_holiday INTEGER NOT NULL DEFAULT 0;
ALTER TABLE leave ADD COLUMN is_move INTEGER NOT NULL DEFAULT 0;

-- JSON lists, or NULL for an empty one.
ALTER TABLE leave ADD COLUMN amends TEXT;
ALTER TABLE leave ADD COLUMN given_back TEXT;
ALTER TABLE leave ADD COLUMN announced TEXT;
