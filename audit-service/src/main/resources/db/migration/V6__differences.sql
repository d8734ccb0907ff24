-- A mismatch's differing rows, for lists that do not open the entries. NULL where none were located.
ALTER TABLE ledger_entry ADD COLUMN differences bigint;

-- A pattern, because PostgreSQL's JSON refuses \u0000 in a key, and an edited entry may be no JSON.
-- A quote inside a JSON string is escaped, so no value can pose as the summary.
CREATE FUNCTION differences_in(entry text) RETURNS bigint LANGUAGE sql IMMUTABLE AS $$
  SELECT sum(part::bigint)::bigint FROM unnest(regexp_match(
    left(split_part(entry, '"summary":{"missing_in_target":', 2), 100),
    '^(\d{1,18}),"missing_in_source":(\d{1,18}),"modified":(\d{1,18})\D')) part
$$;

-- The ledger refuses UPDATE. This fills the new column and leaves that guard in place.
ALTER TABLE ledger_entry ALTER differences TYPE bigint
  USING CASE WHEN status = 'mismatched' THEN differences_in(entry) END;

DROP FUNCTION differences_in;
