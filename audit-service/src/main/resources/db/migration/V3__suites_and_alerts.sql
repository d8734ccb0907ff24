CREATE TABLE kept_suite (
  name text COLLATE "C" PRIMARY KEY,
  title text NOT NULL,
  body text NOT NULL,
  reconciliations integer NOT NULL,
  cron text,
  time_zone text,
  next_firing timestamptz,
  saved_by text NOT NULL,
  saved_at timestamptz NOT NULL
);
CREATE INDEX ON kept_suite (next_firing);

CREATE TABLE skip (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  suite text COLLATE "C" NOT NULL REFERENCES kept_suite ON DELETE CASCADE,
  due_at timestamptz NOT NULL,
  cause text NOT NULL,
  reason text NOT NULL,
  run_id text
);
CREATE INDEX ON skip (suite, id);

-- The reconciliations whose latest verdict is bad. An empty name is a firing that was refused.
CREATE TABLE trouble (
  suite text,
  reconciliation text,
  seen_at timestamptz NOT NULL,
  PRIMARY KEY (suite, reconciliation)
);

-- Working state: alerts that their receiver is not yet known to have.
CREATE TABLE pending_alert (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  receiver text NOT NULL,
  subject text NOT NULL,
  body text NOT NULL,
  tries integer NOT NULL,
  raised_at timestamptz NOT NULL,
  due_at timestamptz NOT NULL
);
CREATE INDEX ON pending_alert (receiver, id);

-- Working state: a planner's answers, on their way to whichever audit service asked.
CREATE TABLE preview (
  question text,
  position integer,
  body text NOT NULL,
  made_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (question, position)
);
