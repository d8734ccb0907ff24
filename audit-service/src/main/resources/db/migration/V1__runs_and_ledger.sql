-- The record: kept for ever.

CREATE TABLE run (
  id text PRIMARY KEY,
  number bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  suite text NOT NULL,
  submitted_by text NOT NULL,
  idempotency_key text,
  request_digest text NOT NULL,
  status text NOT NULL,
  started_at timestamptz NOT NULL,
  finished_at timestamptz,
  reconciliations integer NOT NULL,
  -- The rest add up the reconciliations that have ended.
  reconciliations_done integer NOT NULL,
  worst text NOT NULL,
  tasks bigint NOT NULL,
  rows_compared bigint NOT NULL,
  differences bigint NOT NULL,
  UNIQUE (submitted_by, idempotency_key)
);
CREATE INDEX ON run (suite, number);
CREATE INDEX ON run (status, number);

-- "entry" is the hashed line, so it is text and not jsonb. The other columns only find it.
CREATE TABLE ledger_entry (
  sequence bigint PRIMARY KEY,
  run_id text NOT NULL,
  position integer NOT NULL,
  suite text NOT NULL,
  reconciliation text NOT NULL,
  status text NOT NULL,
  started_at timestamptz NOT NULL,
  entry text NOT NULL,
  UNIQUE (run_id, position)
);
CREATE INDEX ON ledger_entry (suite, sequence);
CREATE INDEX ON ledger_entry (reconciliation, sequence);
CREATE INDEX ON ledger_entry (status, sequence);
CREATE INDEX ON ledger_entry (started_at);

CREATE TABLE ledger_table (
  name text,
  sequence bigint,
  PRIMARY KEY (name, sequence)
);
CREATE INDEX ON ledger_table (sequence);

-- An entry's findings are its "lines" in order of "number": one JSON document a line.
CREATE TABLE ledger_finding (
  run_id text,
  position integer,
  number integer,
  lines text NOT NULL,
  PRIMARY KEY (run_id, position, number)
);

CREATE FUNCTION refuse_ledger_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'the ledger is append-only: % on % is refused', TG_OP, TG_TABLE_NAME;
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_entry
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_table
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_finding
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
-- ALWAYS: also in a session that calls itself a replica.
ALTER TABLE ledger_entry ENABLE ALWAYS TRIGGER append_only;
ALTER TABLE ledger_table ENABLE ALWAYS TRIGGER append_only;
ALTER TABLE ledger_finding ENABLE ALWAYS TRIGGER append_only;

CREATE TABLE event (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  type text NOT NULL,
  body text NOT NULL
);

-- One row: what a planner last said of the operator's connections.
CREATE TABLE catalog (
  id integer PRIMARY KEY CHECK (id = 1),
  connections text NOT NULL,
  described_at timestamptz NOT NULL
);

-- Working state: empty while nothing runs.

CREATE TABLE queue (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  run_id text NOT NULL,
  source text NOT NULL,
  target text NOT NULL,
  served_at timestamptz NOT NULL
);
CREATE INDEX ON queue (run_id);

CREATE TABLE comparison (
  id text PRIMARY KEY,
  run_id text NOT NULL,
  position integer NOT NULL,
  queue_id bigint NOT NULL,
  definition text NOT NULL,
  drill boolean NOT NULL,
  plan_digest text NOT NULL,
  plan text,
  tasks integer NOT NULL,
  tasks_done integer NOT NULL,
  rows_compared bigint NOT NULL,
  differences bigint NOT NULL
);
CREATE INDEX ON comparison (run_id);

CREATE TABLE work (
  id text PRIMARY KEY,
  comparison_id text NOT NULL REFERENCES comparison ON DELETE CASCADE,
  queue_id bigint NOT NULL,
  position integer NOT NULL,
  turn integer NOT NULL,
  task text,
  state text NOT NULL,
  lane integer NOT NULL,
  issues integer NOT NULL,
  deadline timestamptz,
  overdue boolean NOT NULL,
  attempt text,
  result text
);
CREATE INDEX ON work (comparison_id);
CREATE INDEX ON work (queue_id, position, turn) WHERE state = 'WAITING';
CREATE INDEX ON work (deadline) WHERE state = 'ISSUED';

CREATE TABLE page (
  work_id text REFERENCES work ON DELETE CASCADE,
  attempt text,
  number integer,
  body text NOT NULL,
  PRIMARY KEY (work_id, attempt, number)
);

-- A result that arrived before some of its pages.
CREATE TABLE early_result (
  work_id text REFERENCES work ON DELETE CASCADE,
  attempt text,
  body text NOT NULL,
  PRIMARY KEY (work_id, attempt)
);

CREATE TABLE outbox (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  topic text NOT NULL,
  record_key text NOT NULL,
  record_partition integer,
  body text NOT NULL
);

-- These live for seconds, so compressing them would be wasted.
ALTER TABLE page ALTER body SET STORAGE EXTERNAL;
ALTER TABLE outbox ALTER body SET STORAGE EXTERNAL;
