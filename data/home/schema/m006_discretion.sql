-- Whether a waiting event shows signs of a hard conversation. Its sender's later messages wait for it.
ALTER TABLE inbox ADD COLUMN has_signs INTEGER NOT NULL DEFAULT 0;
UPDATE inbox SET has_signs = 1 WHERE outcome IS NULL AND kind = 'message' AND lane = key;
CREATE INDEX inbox_with_signs ON inbox (slack_user_id, id) WHERE has_signs;

-- For a hard turn, a JSON list of the contacts whom it named. They are not offered while it lasts.
ALTER TABLE turns ADD COLUMN named TEXT;

-- Whether HR may read what its searches missed: it was asked in the open, or its asker agreed.
ALTER TABLE turns ADD COLUMN may_be_listed INTEGER NOT NULL DEFAULT 0;
UPDATE turns SET may_be_listed = 1 WHERE channel GLOB 'C*' AND answer != '(I answered that privately.)';

-- Employee IDs that have passed to another person, and where the earlier holder's records are now.
CREATE TABLE reused_ids (former_id TEXT PRIMARY KEY, reused_id TEXT NOT NULL) WITHOUT ROWID;
