-- The first verdict of the second reading, or 'none' if it gave none. NULL if there was no reading.
ALTER TABLE turns ADD COLUMN verdict TEXT;
-- Its part of `microdollars`.
ALTER TABLE turns ADD COLUMN reading_microdollars INTEGER DEFAULT 0;

-- The language that someone has chosen for notices and the Home tab.
CREATE TABLE chosen_languages (
    employee_id TEXT PRIMARY KEY,
    language TEXT NOT NULL
) WITHOUT ROWID;

CREATE TRIGGER admin_who_chose_is_linked AFTER UPDATE OF slack_user_id ON employees
WHEN new.slack_user_id IN (SELECT slack_user_id FROM admins) BEGIN
    DELETE FROM chosen_languages WHERE employee_id = new.employee_id
    AND EXISTS (SELECT 1 FROM chosen_languages WHERE employee_id = 'slack:' || new.slack_user_id);
    UPDATE chosen_languages SET employee_id = new.employee_id
    WHERE employee_id = 'slack:' || new.slack_user_id;
END;
