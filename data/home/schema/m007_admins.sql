-- The Slack accounts in HRBOT_ADMINS. A row outlasts the right, as old decisions carry its name.
CREATE TABLE admins (
    slack_user_id TEXT PRIMARY KEY,
    name TEXT,
    is_named INTEGER NOT NULL
) WITHOUT ROWID;

-- An admin with no employee record goes by "slack:" and their Slack ID. Once they have a record,
-- however it came to be linked, what they had in hand is that employee's.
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
