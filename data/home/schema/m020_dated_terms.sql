-- `office`, `work_days` and `annual_days` are the latest. Each list has the earlier ones, as [last day, value].
ALTER TABLE employees ADD COLUMN annual_days TEXT;
ALTER TABLE employees ADD COLUMN earlier_offices TEXT;
ALTER TABLE employees ADD COLUMN earlier_allowances TEXT;
-- Employment before a rehire, as [hire date, first day, last day].
ALTER TABLE employees ADD COLUMN earlier_spells TEXT;
ALTER TABLE employees ADD COLUMN returned_on TEXT;
ALTER TABLE employees ADD COLUMN recount_from TEXT;

-- The date of balances that came before they did, so that a later file without them changes nothing.
ALTER TABLE employees ADD COLUMN joined_after TEXT;
UPDATE employees SET joined_after = latest
FROM (SELECT max(as_of) AS latest FROM snapshots WHERE leave_type = 'annual') WHERE hire_date > latest;

-- Whether the office's annual leave was earned bit by bit when these figures came.
ALTER TABLE snapshots ADD COLUMN was_accruing INTEGER NOT NULL DEFAULT 0;
UPDATE snapshots SET was_accruing = 1 WHERE leave_type = 'annual' AND employee_id IN (
    SELECT employee_id FROM employees JOIN temp.offices USING (office) WHERE accrues);

-- If set, `days` is the most that they may carry out of the leave year that ends on this day.
ALTER TABLE adjustments ADD COLUMN carried_from TEXT;
