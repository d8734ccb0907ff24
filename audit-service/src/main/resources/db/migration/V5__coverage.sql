-- How much each verdict covered, as JSON, for lists that do not open the entries.
-- NULL where the entry does not say.
ALTER TABLE ledger_entry ADD COLUMN coverage text;
