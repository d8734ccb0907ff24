-- What the first release with stored suites left. Later migrations run over it. Never edit it.
INSERT INTO kept_suite (name, title, body, reconciliations, cron, time_zone, next_firing, saved_by, saved_at)
VALUES ('format-1', 'Orders, nightly', $suite$# Ask Finance before changing this.
title: Orders, nightly
schedule: {cron: "30 2 * * 1-5", time_zone: Europe/Warsaw}
variables: {region: north}
defaults:
  source: {connection: shop}
  target: {connection: shop}
  key_columns: [id]
reconciliations:
  orders:
    source: {table: a, where: "day = '{{ yesterday }}' AND region = '{{ region }}'"}
    target: {table: b}
    comparison: {numeric_scale: 2}
$suite$, 1, '30 2 * * 1-5', 'Europe/Warsaw', '2200-01-01 01:30:00+00', 'local', '2026-12-25 12:00:00+00');

INSERT INTO skip (suite, due_at, cause, reason, run_id) VALUES
  ('format-1', '2026-12-28 01:30:00+00', 'MISSED', 'no audit service ran', NULL),
  ('format-1', '2026-12-29 01:30:00+00', 'REFUSED', 'unknown connection "shop"', NULL),
  ('format-1', '2026-12-30 01:30:00+00', 'STILL_RUNNING', 'a run is still going', 'some-run');
