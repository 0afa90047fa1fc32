-- How often each watched part of the records has changed.
CREATE TABLE versions (part TEXT PRIMARY KEY, number INTEGER NOT NULL) WITHOUT ROWID;
