-- A task's pages always reach the audit service before its result.
DROP TABLE early_result;

-- Plans and results that an earlier version made lack what a verdict now needs, so each
-- reconciliation that has a plan starts again. Late messages name the old plan, and are dropped.
DELETE FROM work WHERE task IS NOT NULL;
INSERT INTO work (id, comparison_id, queue_id, position, turn, state, lane, issues, overdue)
  SELECT id || '//', id, queue_id, position, 0, 'WAITING', 0, 0, false
  FROM comparison WHERE plan IS NOT NULL;
UPDATE comparison
  SET plan = NULL, plan_digest = '', tasks = 0, tasks_done = 0, rows_compared = 0, differences = 0;
