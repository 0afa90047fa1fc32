-- What the import changed, written in the import's own transaction. HR may not have been told yet.
ALTER TABLE uploads ADD COLUMN imported TEXT;
