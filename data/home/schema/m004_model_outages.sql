-- 1 if the model's service replied, 0 if it failed, and NULL if it was not asked.
ALTER TABLE turns ADD COLUMN model_replied INTEGER;
CREATE INDEX turns_by_model_reply ON turns (model_replied) WHERE model_replied IS NOT NULL;

-- The outages that HR has been told of, each by its first failed turn.
CREATE TABLE reported_outages (first_turn_id INTEGER PRIMARY KEY);
