-- What the standing of a table needs of each entry but a drill's. It is made from the ledger: the
-- audit service adds the entries after "standing_progress" when it starts, and then each new one.
CREATE TABLE ledger_check (
  suite text,
  reconciliation text,
  started_at timestamptz,
  sequence bigint,
  status text NOT NULL,
  -- The suite's file, if this check shows the suite as it then was.
  suite_file text,
  body text NOT NULL,
  -- For a mismatch or a failure: the run that ended it, and how.
  ended_at timestamptz,
  ended_by text,
  ended_as text,
  PRIMARY KEY (suite, reconciliation, started_at, sequence)
);
CREATE INDEX ON ledger_check (started_at);
CREATE INDEX ON ledger_check (suite, reconciliation, suite_file, started_at, sequence)
  WHERE suite_file IS NOT NULL;
CREATE INDEX ON ledger_check (suite, reconciliation, coalesce(ended_at, 'infinity'))
  WHERE status IN ('MISMATCHED', 'FAILED');
CREATE INDEX ON ledger_check (ended_by) WHERE ended_by IS NOT NULL;

CREATE TABLE standing_progress (sequence bigint NOT NULL);
INSERT INTO standing_progress VALUES (0);

-- The reconciliations that a suite named when it was last saved or run.
CREATE TABLE roster (
  suite text PRIMARY KEY,
  names text[] NOT NULL,
  named_at timestamptz NOT NULL
);

-- "whole": all of a stored suite, with its own variables, as its schedule runs it.
ALTER TABLE run ADD of_drill boolean NOT NULL DEFAULT false, ADD whole boolean NOT NULL DEFAULT false;
UPDATE run SET whole = true WHERE status = 'RUNNING' AND parent_id IS NULL;
CREATE INDEX ON run (parent_id) WHERE parent_id IS NOT NULL;
WITH RECURSIVE drill AS (
  SELECT id FROM run WHERE relation = 'DRILL_DEEPER'
  UNION SELECT r.id FROM run r JOIN drill d ON r.parent_id = d.id
)
UPDATE run SET of_drill = true WHERE relation = 'RECHECK' AND id IN (SELECT id FROM drill);

ALTER TABLE comparison ADD edition text;
ALTER TABLE work ADD rows_read bigint NOT NULL DEFAULT 0;

-- A firing was refused, and the suite has not run since.
ALTER TABLE kept_suite ADD refused boolean NOT NULL DEFAULT false;
UPDATE kept_suite SET refused = true WHERE name IN (SELECT suite FROM trouble WHERE reconciliation = '');
DROP TABLE trouble;

-- An alert's day begins when a planner first reports that its receiver did not take it.
ALTER TABLE pending_alert DROP raised_at, ADD failing_since timestamptz;

ALTER TABLE kept_suite ADD version text;
UPDATE kept_suite SET version = left(encode(sha256(convert_to(body, 'UTF8')), 'hex'), 32);
ALTER TABLE kept_suite ALTER version SET NOT NULL;
