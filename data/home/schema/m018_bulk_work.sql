-- Whether it is one of many that nobody is waiting for.
ALTER TABLE outbox ADD COLUMN is_bulk INTEGER NOT NULL DEFAULT 0;
-- Among those, a request that has come to a new approver.
ALTER TABLE outbox ADD COLUMN goes_first INTEGER NOT NULL DEFAULT 0;
-- Files and redraws have lanes of their own, so that no words wait for them.
UPDATE outbox SET lane = channel || ':files' WHERE method = 'files.upload';
UPDATE outbox SET lane = 'post:' || post_id WHERE method = 'chat.update';
DROP INDEX outbox_by_lane;
CREATE INDEX outbox_by_lane ON outbox (lane, is_bulk, goes_first, id);
CREATE INDEX outbox_by_kind ON outbox (is_bulk, method, goes_first DESC, id);
CREATE INDEX outbox_by_post ON outbox (post_id) WHERE post_id IS NOT NULL;

-- The audit's number for the last import that changed this record, or this person's leave.
ALTER TABLE employees ADD COLUMN revision INTEGER;
