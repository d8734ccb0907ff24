-- How much each verdict covered, as JSON, for lists that do not open the entries.
-- NULL where the entry does not say.
ALTER TABLE ledger_entry ADD COLUMN coverage text;

-- How many of a run's verdicts are about less than a whole table.
ALTER TABLE run ADD COLUMN compared_in_part integer NOT NULL DEFAULT 0;
