-- Whether work on an event has begun since the last start. Older rows may have.
ALTER TABLE inbox ADD COLUMN began INTEGER NOT NULL DEFAULT 1;

-- The channel messages that have been taken in, as "channel:ts". An edit sends one again at any age.
CREATE TABLE mentions (key TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO mentions SELECT key FROM inbox WHERE kind = 'message' AND key NOT GLOB 'D*';

-- Retries are timed in memory, as the wall clock can jump.
ALTER TABLE outbox DROP COLUMN due_at;
-- How often it was sent with no reply in time, so that it may have been posted.
ALTER TABLE outbox ADD COLUMN unconfirmed INTEGER NOT NULL DEFAULT 0;
-- Whether it is already the simpler form of blocks that Slack refused.
ALTER TABLE outbox ADD COLUMN simplified INTEGER NOT NULL DEFAULT 0;

-- Has a row from the first start until Slack's list of members has been read to its end.
CREATE TABLE first_listing (id INTEGER PRIMARY KEY CHECK (id = 1));

-- Notices for people whose Slack account is still being looked for.
CREATE TABLE held_notices (
    id INTEGER PRIMARY KEY,
    employee_id TEXT NOT NULL,
    text TEXT NOT NULL,
    subjects TEXT NOT NULL,
    channel TEXT NOT NULL
);

-- Always empty. The health check writes here, to learn whether writing works.
CREATE TABLE write_checks (filler BLOB);
