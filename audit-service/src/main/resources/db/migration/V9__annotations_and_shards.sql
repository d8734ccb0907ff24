-- What finds an entry by its annotations: NAME, and NAME=VALUE.
CREATE TABLE ledger_annotation (
  term text,
  sequence bigint,
  PRIMARY KEY (term, sequence)
);
CREATE INDEX ON ledger_annotation (sequence);

-- An earlier entry that has any gets the empty term, and a search opens it to see.
INSERT INTO ledger_annotation
SELECT '', sequence FROM ledger_entry WHERE strpos(entry, '"annotations":{"') > 0;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_annotation
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
ALTER TABLE ledger_annotation ENABLE ALWAYS TRIGGER append_only;

-- The annotations that all of a run's reconciliations have, as JSON.
ALTER TABLE run ADD COLUMN annotations text NOT NULL DEFAULT '{}';

-- A side may read several connections.
ALTER TABLE queue ADD COLUMN connections text[];
UPDATE queue SET connections = ARRAY[source, target];
ALTER TABLE queue ALTER COLUMN connections SET NOT NULL, DROP COLUMN source, DROP COLUMN target;
