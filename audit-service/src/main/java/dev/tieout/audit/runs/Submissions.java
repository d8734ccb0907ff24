package dev.tieout.audit.runs;

import dev.tieout.audit.events.Announcements;
import dev.tieout.audit.store.Lock;
import dev.tieout.backend.RunLog;
import dev.tieout.core.limiter.Limiter;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.messages.RunRequest;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.WorkId;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.Status;
import io.quarkus.hibernate.orm.panache.Panache;
import io.quarkus.logging.Log;
import io.quarkus.panache.common.Sort;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Starts and cancels runs. */
@Singleton
public class Submissions {

  @Inject Assembler assembler;

  @ConfigProperty(name = "tieout.max-queued-runs")
  int mostQueuedRuns;

  /** Stores the run, or finds the one that this request started. A refusal writes nothing. */
  @Transactional(dontRollbackOn = Refusal.class)
  public RunState submit(RunRequest request) {
    if (request.reconciliations().isEmpty()) {
      throw new Refusal(400, "the suite has no reconciliation to run");
    }
    Lock.RECORD.take();
    Optional<RunState> earlier =
        repeated(request.submittedBy(), request.idempotencyKey(), request.digest());
    if (earlier.isPresent()) {
      return earlier.get();
    }
    if (Run.count("status", Status.RUNNING) >= mostQueuedRuns) {
      throw new Refusal(429, mostQueuedRuns + " runs are queued or running, which is the limit");
    }
    Run run = new Run(request);
    run.persist();
    enqueue(run, request);
    Announcements.runStarted(run.state());
    RunLog.within(run.id, () -> Log.infof("accepted %s from %s", run.suite, run.submittedBy));
    return run.state();
  }

  /** Ends each reconciliation of the run that has not ended. */
  @Transactional
  public void cancel(String runId) {
    List<OpenReconciliation> unfinished =
        OpenReconciliation.find("runId", Sort.by("position"), runId)
            .withLock(LockModeType.PESSIMISTIC_WRITE)
            .list();
    for (OpenReconciliation open : unfinished) {
      // Every query looks through the whole session, so keep it small.
      Panache.flush();
      Panache.getSession().clear();
      RunLog.within(
          runId, () -> assembler.drillOf(OpenReconciliation.findById(open.id)).cancelled());
    }
  }

  /** The run that this caller started before with this key. */
  public Optional<RunState> repeated(
      String submittedBy, @Nullable String idempotencyKey, String digest) {
    if (idempotencyKey == null) {
      return Optional.empty();
    }
    Run run =
        Run.find("submittedBy = ?1 and idempotencyKey = ?2", submittedBy, idempotencyKey)
            .firstResult();
    if (run != null && !run.requestDigest.equals(digest)) {
      throw new Refusal(422, "this Idempotency-Key started run " + run.id + " with another suite");
    }
    return Optional.ofNullable(run).map(Run::state);
  }

  private static void enqueue(Run run, RunRequest request) {
    Map<Limiter.Claim, Queue> queues = new HashMap<>();
    List<Assignment> planning = new ArrayList<>();
    for (Reconciliation definition : request.reconciliations()) {
      Queue queue =
          queues.computeIfAbsent(
              Limiter.Claim.of(run.id, definition),
              claim -> {
                Queue added = new Queue(claim, Instant.now());
                added.persist();
                return added;
              });
      WorkId id = WorkId.planning(run.id, planning.size());
      OpenReconciliation open = new OpenReconciliation(id, queue.id, request);
      open.persist();
      planning.add(new Assignment(open, null));
    }
    Assignment.persist(planning);
  }
}
