package dev.tieout.audit.runs;

import static dev.tieout.audit.store.Statements.hql;
import static dev.tieout.audit.store.Statements.sql;

import dev.tieout.audit.ledger.DatabaseLedger;
import dev.tieout.audit.store.Conditions;
import dev.tieout.core.conclusion.Conclusion;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.RunState.RunPage;
import dev.tieout.core.messages.WorkId;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import io.quarkus.panache.common.Sort;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.AbstractList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads runs. What has ended comes from the ledger, so there is no second copy to disagree. */
@Singleton
public class RunReports {

  private static final int MOST_FOLLOW_UPS = 100;

  record Counts(int done, long tasks, long tasksDone, long rows, long differences) {}

  @Inject DatabaseLedger ledger;

  @Transactional
  public RunState state(String runId) {
    return find(runId).state();
  }

  @Transactional
  public RunPage list(@Nullable String suite, @Nullable Status status, long before, int limit) {
    Conditions conditions =
        new Conditions().and("number <", before).and("suite =", suite).and("status =", status);
    List<Run> found =
        Run.find(conditions.text(), Sort.descending("number"), conditions.values())
            .page(0, limit + 1)
            .list();
    return new RunPage(
        found.stream().limit(limit).map(Run::state).toList(),
        found.size() > limit ? Long.toString(found.get(limit - 1).number) : null);
  }

  /** The rechecks and drills of a run, oldest first. */
  @Transactional
  public List<RunState> followUps(String runId) {
    return Run.<Run>find("parentId", Sort.by("number"), runId).page(0, MOST_FOLLOW_UPS).stream()
        .map(Run::state)
        .toList();
  }

  /** A run that is doing what the suite's schedule would. */
  public Optional<RunState> wholeRunOf(String suite) {
    return Run.<Run>find("suite = ?1 and status = ?2 and whole", suite, Status.RUNNING)
        .firstResultOptional()
        .map(Run::state);
  }

  /** The run's report. Without {@code whileRunning}, it lists reconciliations only at the end. */
  @Transactional
  public RunReport report(String runId, boolean whileRunning) {
    Run run = find(runId);
    boolean running = run.status == Status.RUNNING;
    int listed = running && !whileRunning ? 0 : run.reconciliations;
    return new RunReport(
        RunReport.FORMAT,
        run.id,
        run.suite,
        run.status,
        run.startedAt,
        run.finishedAt,
        running ? progress(run) : null,
        run.parent(),
        reconciliations(runId, IntStream.range(0, listed).boxed().toList()),
        null,
        List.of());
  }

  /** The reports at these positions, each read as it is reached: a run can have thousands. */
  public List<ReconciliationReport> reconciliations(String runId, List<Integer> positions) {
    return new AbstractList<>() {
      @Override
      public ReconciliationReport get(int index) {
        return reconciliation(runId, positions.get(index));
      }

      @Override
      public int size() {
        return positions.size();
      }
    };
  }

  @Transactional
  ReconciliationReport reconciliation(String runId, int position) {
    // In this order, since it moves from the one to the other.
    OpenReconciliation open =
        OpenReconciliation.findById(WorkId.planning(runId, position).comparison());
    return open == null
        ? ledger.entry(runId, position).orElseThrow().report()
        : Conclusion.unfinished(open.definition(), Status.RUNNING, null);
  }

  private RunReport.Progress progress(Run run) {
    Counts counts =
        hql(
                Counts.class,
                """
            select r.reconciliationsDone,
              r.tasks + coalesce(sum(c.tasks), 0L), r.tasks + coalesce(sum(c.tasksDone), 0L),
              r.rowsCompared + coalesce(sum(c.rowsCompared), 0L)
                 + (select coalesce(sum(w.rowsRead), 0L) from Assignment w
                    join Queue q on q.id = w.queueId where q.runId = ?1 and w.state = ISSUED),
              r.differences + coalesce(sum(c.differences), 0L)
            from Run r left join OpenReconciliation c on c.runId = r.id where r.id = ?1 group by r.id""",
                run.id)
            .getSingleResult();
    List<String> waiting =
        sql(
                String.class,
                """
                select distinct on (regexp_replace(reason, ' [0-9]+', '', 'g')) reason
                from work w join queue q on q.id = w.queue_id, unnest(waiting) reason
                where q.run_id = ?1 and state = 'ISSUED' and holder is not null""",
                run.id)
            .list();
    return new RunReport.Progress(
        run.reconciliations,
        counts.done(),
        counts.tasks(),
        counts.tasksDone(),
        counts.rows(),
        counts.differences(),
        waiting);
  }

  private static Run find(String runId) {
    return Run.<Run>findByIdOptional(runId)
        .orElseThrow(() -> new Refusal(404, "there is no run " + runId));
  }
}
