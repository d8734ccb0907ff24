ALTER TABLE run ADD COLUMN parent_id text REFERENCES run, ADD COLUMN relation text;
