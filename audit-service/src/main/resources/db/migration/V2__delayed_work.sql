-- Waiting work is not issued before this time.
ALTER TABLE work ADD not_before timestamptz;
