package dev.tieout.audit.runs;

import static dev.tieout.audit.store.Statements.change;
import static dev.tieout.audit.store.Statements.sql;

import dev.tieout.core.json.Json;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.verdict.Status;
import io.quarkus.hibernate.orm.panache.Panache;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Keeps the store of a drill that failed or was cancelled, for a later run to go on with. */
final class StoppedWork {
  private StoppedWork() {}

  /** Call before the reconciliation is deleted. */
  static void keep(OpenReconciliation open, Status status) {
    if (open.plan == null) {
      return; // what it was to go on with, if anything, stays
    }
    forget(open);
    // With no task open, the same results would only fail again.
    if (status.isSettled() || open.tasksDone == open.tasks || open.listed != null) {
      return;
    }
    Panache.flush();
    change(
        """
        insert into stopped_comparison
        select id, plan_digest, plan, coalesce(planned_at, (select started_at from run where id = run_id)),
          tasks, tasks_done, rows_compared, differences
        from comparison where id = ?1""",
        open.id);
    change(
        """
        insert into stopped_work select ?1, split_part(id, '/', 4), turn, task, attempt, result
        from work where comparison_id = ?1 and task is not null""",
        open.id);
    change(
        """
        insert into stopped_page select ?1, split_part(w.id, '/', 4), number, body
        from work w join page p on (w.id, w.attempt) = (p.work_id, p.attempt) where comparison_id = ?1""",
        open.id);
  }

  /** Gives what a run has left to the run that resumes it. */
  static void handOver(String fromRun, String toRun) {
    change(
        "update stopped_comparison set id = ?2 || '/' || split_part(id, '/', 2) where split_part(id, '/', 1) = ?1",
        fromRun,
        toRun);
  }

  static @Nullable Plan planOf(OpenReconciliation open) {
    String plan =
        sql(String.class, "select plan from stopped_comparison where id = ?1", open.id)
            .uniqueResult();
    return plan == null ? null : Json.read(plan, Plan.class);
  }

  /** Makes it the reconciliation's store. Its open tasks then wait to be issued. */
  static void restore(OpenReconciliation open) {
    Panache.flush();
    change(
        """
        update comparison c set (plan_digest, plan, planned_at, tasks, tasks_done, rows_compared, differences, resumed)
          = (s.plan_digest, s.plan, s.planned_at, s.tasks, s.tasks_done, s.rows_compared, s.differences, true)
        from stopped_comparison s where s.id = c.id and c.id = ?1""",
        open.id);
    Panache.getSession().refresh(open);
    String prefix = open.idOf("").toString();
    change(
        """
        insert into work (id, comparison_id, queue_id, position, turn, task, state, lane, issues, overdue, attempt, result)
        select ?2 || path, ?1, ?3, ?4, turn, task, case when result is null then 'WAITING' else 'DONE' end,
          0, 0, false, attempt, result
        from stopped_work where comparison_id = ?1""",
        open.id,
        prefix,
        open.queueId,
        open.position);
    change(
        """
        insert into page select ?2 || path, attempt, number, body
        from stopped_page join stopped_work using (comparison_id, path) where comparison_id = ?1""",
        open.id,
        prefix);
    forget(open);
  }

  /** Not those that a run is about to go on with. */
  static void expire(Instant before) {
    change(
        "delete from stopped_comparison s where stopped_at < ?1 and not exists (select from comparison where id = s.id)",
        before);
  }

  private static void forget(OpenReconciliation open) {
    change("delete from stopped_comparison where id = ?1", open.id);
  }
}
