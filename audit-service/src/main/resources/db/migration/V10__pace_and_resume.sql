-- The process that holds issued work, and why its queries wait.
ALTER TABLE work ADD holder text, ADD waiting text[];

-- "listed": the only keys to compare, as JSON.
ALTER TABLE comparison ADD planned_at timestamptz, ADD resumed boolean NOT NULL DEFAULT false, ADD listed text;

-- The run whose verdict a resumed one may carry over, and the fingerprint of its datasets.
ALTER TABLE comparison ADD earlier_run text, ADD earlier_fingerprint text;

ALTER TABLE run ADD drill boolean NOT NULL DEFAULT true;

-- Working state: what a failed or cancelled reconciliation had done, until it is resumed or too old.
CREATE TABLE stopped_comparison (
  id text PRIMARY KEY,
  plan_digest text NOT NULL,
  plan text NOT NULL,
  planned_at timestamptz NOT NULL,
  tasks integer NOT NULL,
  tasks_done integer NOT NULL,
  rows_compared bigint NOT NULL,
  differences bigint NOT NULL,
  stopped_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE stopped_work (
  comparison_id text REFERENCES stopped_comparison ON DELETE CASCADE ON UPDATE CASCADE,
  path text,
  turn integer NOT NULL,
  task text NOT NULL,
  attempt text,
  result text,
  PRIMARY KEY (comparison_id, path)
);

CREATE TABLE stopped_page (
  comparison_id text REFERENCES stopped_comparison ON DELETE CASCADE ON UPDATE CASCADE,
  path text,
  number integer,
  body text NOT NULL,
  PRIMARY KEY (comparison_id, path, number)
);

-- Events that are there already are kept as if they were of today.
ALTER TABLE event ADD made_at timestamptz NOT NULL DEFAULT now();
CREATE INDEX ON event (made_at);

-- One row: the last event that was removed.
CREATE TABLE event_horizon (id bigint NOT NULL);
INSERT INTO event_horizon VALUES (0);
