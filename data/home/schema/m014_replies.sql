-- What a case's two sides write to each other.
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

CREATE TRIGGER admin_who_replied_is_linked AFTER UPDATE OF slack_user_id ON employees
WHEN new.slack_user_id IN (SELECT slack_user_id FROM admins) BEGIN
    UPDATE case_replies SET author = new.employee_id WHERE author = 'slack:' || new.slack_user_id;
END;

-- Set for an answer that HR saved, which is a document of one passage.
ALTER TABLE documents ADD COLUMN saved_on TEXT;
