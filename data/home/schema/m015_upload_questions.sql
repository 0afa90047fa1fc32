-- What is still to be asked about a file, as JSON. NULL in a preview from before there were questions.
ALTER TABLE uploads ADD COLUMN questions TEXT;
-- The question and its answer, once that has led to a newer preview.
ALTER TABLE uploads ADD COLUMN answered TEXT;
