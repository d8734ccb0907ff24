package dev.tieout.cli.run;

import static java.util.Objects.requireNonNull;

import dev.tieout.cli.ledger.TableJournal;
import dev.tieout.cli.run.JobPool.Job;
import dev.tieout.core.conclusion.Conclusion;
import dev.tieout.core.execution.Resumption;
import dev.tieout.core.execution.TaskRunner;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.plan.Planned;
import dev.tieout.core.plan.Planner;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.engines.ConnectionPools;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;

/** Runs a suite in this process. */
public final class SuiteRun implements AutoCloseable {
  /** How many reconciliations run at once unless the user says fewer. */
  public static final int MOST_AT_ONCE = JobPool.MOST_JOBS;

  private final Suite suite;
  private final LocalRun.Kind kind;
  private final boolean drill;
  private final RunRecorder recorder;
  private final Cancellation cancellation;
  private final ConnectionPools pools;
  private final TaskRunner runner;
  private final JobPool reconciliations;
  private final JobPool tasks;
  private final ProgressCounts tally;

  public SuiteRun(
      LocalRun run,
      boolean drill,
      int concurrency,
      RunRecorder recorder,
      Consumer<String> waits,
      Cancellation cancellation) {
    suite = run.suite();
    kind = run.kind();
    this.drill = drill;
    this.recorder = recorder;
    this.cancellation = cancellation;
    pools = ConnectionPools.forCommandLine(suite.connections(), waits);
    runner = new TaskRunner(pools);
    reconciliations = new JobPool(suite.connections(), concurrency);
    tasks = new JobPool(suite.connections(), JobPool.MOST_JOBS);
    tally = new ProgressCounts(suite.reconciliations().size());
    ScriptRunner.allowWrites(pools, suite.scripts());
    suite.reconciliations().forEach(each -> ScriptRunner.allowWrites(pools, suite.scriptsOf(each)));
  }

  /** Safe to call from another thread. */
  public RunReport.Progress progress() {
    return tally.progress();
  }

  /** The suite's teardown comes after the last verdict, so its errors go to the consumer. */
  public RunReport run(Consumer<String> lateWarnings) {
    Duration timeout =
        suite.reconciliations().stream()
            .map(each -> each.errorHandling().queryTimeout())
            .max(Comparator.naturalOrder())
            .orElseThrow();
    ScriptRunner scripts = new ScriptRunner(pools, suite.scripts(), timeout);
    setUpAndCompare(scripts);
    for (Failure failure : scripts.tearDown(recorder.worst())) {
      lateWarnings.accept(ErrorText.describe(failure, mostGuarded()));
    }
    return recorder.report();
  }

  @Override
  public void close() {
    reconciliations.close();
    tasks.close();
    pools.close();
  }

  private void setUpAndCompare(ScriptRunner scripts) {
    List<Failure> ignored;
    try {
      ignored = scripts.setUp(cancellation);
    } catch (RuntimeException | Error e) {
      for (int position = 0; position < suite.reconciliations().size(); position++) {
        recorder.record(position, unfinished(suite.reconciliations().get(position), e));
      }
      return;
    }
    compareAll(ignored);
  }

  /** Setup may change what others read, so a reconciliation that has its own runs alone. */
  private void compareAll(List<Failure> ignored) {
    List<Job<Status>> jobs = new ArrayList<>();
    for (int index = 0; index < suite.reconciliations().size(); index++) {
      int position = index;
      Reconciliation definition = suite.reconciliations().get(position);
      if (ScriptRunner.hasAny(suite.scriptsOf(definition))) {
        jobs.forEach(Job::await);
        jobs.clear();
        reconcile(position, ignored);
      } else {
        jobs.add(reconciliations.submit(definition, () -> reconcile(position, ignored)));
      }
    }
    jobs.forEach(Job::await);
  }

  private Status reconcile(int position, List<Failure> ignoredBySuite) {
    Reconciliation definition = suite.reconciliations().get(position);
    ScriptRunner scripts =
        new ScriptRunner(
            pools, suite.scriptsOf(definition), definition.errorHandling().queryTimeout());
    List<Failure> scriptErrors = new ArrayList<>(ignoredBySuite);

    boolean started = !cancellation.isCancelled();
    ReconciliationReport report;
    try {
      Optional<Status> carried =
          recorder.carryOver(
              position,
              fingerprint ->
                  isLasting(definition)
                      && tasks
                          .submit(
                              definition,
                              () -> Resumption.holds(pools, definition, fingerprint, cancellation))
                          .await());
      if (carried.isPresent()) {
        tally.reconciliationDone();
        return carried.get();
      }
      scriptErrors.addAll(scripts.setUp(cancellation));
      report = compare(definition, recorder.journal(position));
    } catch (RuntimeException | Error e) {
      report = unfinished(definition, e);
    }
    if (started) {
      scriptErrors.addAll(scripts.tearDown(report.status()));
    }
    List<String> warnings =
        scriptErrors.stream().map(failure -> ErrorText.describe(failure, definition)).toList();
    recorder.record(position, report.withWarnings(warnings));
    tally.reconciliationDone();
    return report.status();
  }

  private ReconciliationReport compare(Reconciliation definition, TableJournal journal) {
    cancellation.check();
    Planned planned =
        tasks.submit(definition, () -> Uncheck.get(() -> plan(definition, journal))).await();
    // One with scripts runs alone, and holds no slot.
    Consumer<Runnable> waiting =
        ScriptRunner.hasAny(suite.scriptsOf(definition))
            ? Runnable::run
            : wait -> reconciliations.standAside(definition, wait);
    return new LocalDrill(planned, runner, tasks, journal, tally).run(cancellation, waiting);
  }

  private Planned plan(Reconciliation definition, TableJournal journal) throws IOException {

    Optional<Planned> earlier =
        journal.resume(
            plan -> isLasting(definition) && Resumption.holds(pools, plan, cancellation));
    if (earlier.isPresent()) {
      return earlier.get();
    }
    Planner planner = new Planner(pools);
    Planned planned =
        kind instanceof LocalRun.Listed listed
            ? planner.planListed(
                definition, requireNonNull(listed.keys().get(definition.name())), cancellation)
            : planner.plan(definition, drill, cancellation);
    journal.start(planned);
    return planned;
  }

  /** A database in memory is a new one in each run. */
  private boolean isLasting(Reconciliation definition) {
    return definition
        .datasets()
        .noneMatch(
            side ->
                requireNonNull(suite.connections().get(side.connection())).database().inMemory());
  }

  private ReconciliationReport unfinished(Reconciliation definition, Throwable thrown) {
    return cancellation.isCancelled()
        ? Conclusion.unfinished(definition, Status.CANCELLED, null)
        : Conclusion.unfinished(definition, Status.FAILED, ErrorText.describe(thrown, definition));
  }

  private Reconciliation mostGuarded() {
    return suite.reconciliations().stream()
        .min(Comparator.comparing(each -> each.reporting().level()))
        .orElseThrow();
  }
}
