-- data/privacy/ now moves an admin's rows to their record, in every table.
DROP TRIGGER admin_is_linked;
DROP TRIGGER admin_is_imported;
DROP TRIGGER admin_who_replied_is_linked;
DROP TRIGGER admin_who_chose_is_linked;
UPDATE leave SET first_approved_by = e.employee_id FROM employees e
    WHERE leave.first_approved_by GLOB 'slack:*'
    AND e.slack_user_id = substr(leave.first_approved_by, 7);

-- The Slack account that wrote it, and the one that a confidential case went to. Only these can
-- read it, whoever is linked to the employee later. '-' is an account that is no longer known.
ALTER TABLE turns ADD COLUMN account TEXT;
ALTER TABLE cases ADD COLUMN account TEXT;
ALTER TABLE cases ADD COLUMN reader_account TEXT;
-- Whether its author has been told that nobody can read it any longer.
ALTER TABLE cases ADD COLUMN lost_its_reader INTEGER NOT NULL DEFAULT 0;

CREATE TEMP VIEW links AS
    SELECT employee_id, slack_user_id FROM employees
    UNION ALL SELECT 'slack:' || slack_user_id, slack_user_id FROM admins;
CREATE TEMP VIEW case_posts AS
    SELECT subject_id AS case_id, viewer, account, min(id) FROM posts JOIN post_cards ON id = post_id
    WHERE kind = 'case' GROUP BY subject_id, viewer;
UPDATE turns SET account = coalesce(
    (SELECT slack_user_id FROM employees WHERE employee_id = turns.employee_id),
    iif(employee_id GLOB 'slack:*', substr(employee_id, 7), '-')) WHERE employee_id NOT NULL;
UPDATE cases SET account = coalesce(
    (SELECT account FROM case_posts WHERE case_id = cases.id AND viewer = cases.employee_id),
    (SELECT slack_user_id FROM links WHERE employee_id = cases.employee_id), '-');
UPDATE cases SET reader_account = coalesce(
    (SELECT account FROM case_posts
     WHERE case_id = cases.id AND viewer = json_extract(recipients, '$[0]')),
    (SELECT slack_user_id FROM links WHERE employee_id = json_extract(recipients, '$[0]')), '-')
    WHERE sensitive;
DROP VIEW links;
DROP VIEW case_posts;

-- Who wrote the reason. Where that is not known, only HR and the employee see it.
ALTER TABLE leave ADD COLUMN reason_by TEXT;
UPDATE leave SET reason_by = a.actor FROM audit a
    WHERE leave.reason != '' AND a.id = leave.revision AND a.action = 'leave_reason';

-- What its button holds. A batch's own number is issued again after a restore.
ALTER TABLE batches ADD COLUMN button_id INTEGER;
UPDATE batches SET button_id = id;

ALTER TABLE mentions ADD COLUMN at REAL NOT NULL DEFAULT 0;
UPDATE mentions SET at = CAST(substr(key, instr(key, ':') + 1) AS REAL);

-- Notices that wait for the running bot, or for their reader's Slack account to be found.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    employee_id TEXT NOT NULL,
    text TEXT NOT NULL,
    for_hr INTEGER NOT NULL DEFAULT 0,
    account TEXT,
    cards TEXT NOT NULL DEFAULT '[]',
    redraw TEXT NOT NULL DEFAULT '[]',
    channel TEXT NOT NULL DEFAULT '',
    was_held INTEGER NOT NULL DEFAULT 0
);
INSERT INTO notices (employee_id, text, cards, channel, was_held)
    SELECT employee_id, iif(text = '', '{}', json_object('en', text)),
           (SELECT json_group_array(
                       json_array(json_extract(value, '$.kind'), json_extract(value, '$.id')))
            FROM json_each(subjects)),
           channel, 1
    FROM held_notices ORDER BY id;
INSERT INTO notices (employee_id, text, for_hr, redraw)
    SELECT employee_id, text, for_hr,
           (SELECT json_group_array(json_array('leave', value)) FROM json_each(leave_ids))
    FROM sync_news ORDER BY id;
DROP TABLE held_notices;
DROP TABLE sync_news;

UPDATE slack_accounts SET email = ''
    WHERE NOT is_member AND email NOT IN (SELECT email FROM employees);

-- HR reads the audit trail. A discarded draft was never sent, and a gap in cases' numbers could
-- be a confidential one.
DELETE FROM audit WHERE action IN ('leave_discarded', 'delegation_discarded');
UPDATE audit SET detail = '' WHERE action GLOB 'case_*' AND actor != 'confidential';
