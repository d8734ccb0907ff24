package dev.tieout.audit.suites;

import static dev.tieout.audit.store.Statements.hql;
import static dev.tieout.audit.store.Statements.sql;

import dev.tieout.audit.runs.OperatorConnections;
import dev.tieout.audit.runs.RunReports;
import dev.tieout.audit.runs.Submissions;
import dev.tieout.audit.standing.Rosters;
import dev.tieout.audit.standing.Standings;
import dev.tieout.audit.store.Lock;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.messages.RunRequest;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.SkippedFiring;
import dev.tieout.core.messages.SkippedFiring.Cause;
import dev.tieout.core.messages.StoredRunRequest;
import dev.tieout.core.messages.StoredSuite;
import dev.tieout.core.standing.Period;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.reading.StoredSuites;
import io.quarkus.logging.Log;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps suites by name, and runs them as they read at that moment. */
@Singleton
public class Shelf {
  private static final String LISTINGS =
      "select name, title, reconciliations, cron, timeZone, nextFiring, savedBy, savedAt, version"
          + " from KeptSuite where ";

  /** A suite without its text, which can be megabytes. */
  record Listing(
      String name,
      String title,
      int reconciliations,
      @Nullable String cron,
      @Nullable String timeZone,
      @Nullable Instant nextFiring,
      String savedBy,
      Instant savedAt,
      String version) {}

  record Skip(Instant dueAt, String cause, String reason, @Nullable String runId) {}

  @Inject OperatorConnections catalog;
  @Inject Submissions submissions;
  @Inject RunReports runs;
  @Inject Standings standings;

  @Transactional
  public StoredSuite.Saved save(StoredSuite.Draft draft, Instant now) {
    Lock.SUITES.take();
    KeptSuite found = KeptSuite.findById(draft.name());
    draft.expected().check(draft.name(), found == null ? null : found.version);
    KeptSuite suite = found == null ? new KeptSuite() : found;
    suite.replaceWith(draft, now);
    suite.persist();
    Lock.RECORD.take();
    Rosters.note(draft.name(), draft.reconciliations(), now);
    Log.infof("%s saved the suite %s", draft.savedBy(), draft.name());
    return new StoredSuite.Saved(found == null, get(draft.name()));
  }

  @Transactional
  public StoredSuite get(String name) {
    Listing listing =
        hql(Listing.class, LISTINGS + "name = ?1", name)
            .uniqueResultOptional()
            .orElseThrow(() -> KeptSuite.absent(name));
    return describe(listing, KeptSuite.named(name).body);
  }

  /** The first suites whose names come after the given one. */
  @Transactional
  public StoredSuite.Page list(String after, int limit) {
    List<Listing> found =
        hql(Listing.class, LISTINGS + "name > ?1 order by name", after)
            .setMaxResults(limit + 1)
            .list();
    return new StoredSuite.Page(
        found.stream().limit(limit).map(listing -> describe(listing, null)).toList(),
        found.size() > limit ? found.get(limit - 1).name() : null);
  }

  /** Gives the suite as it was. Its runs go on, and stay in the ledger. */
  @Transactional
  public StoredSuite delete(String name, StoredSuite.Expectation expected) {
    Lock.SUITES.take();
    StoredSuite deleted = get(name);
    expected.check(name, deleted.version());
    KeptSuite.deleteById(name);
    Log.infof("deleted the suite %s", name);
    return deleted;
  }

  @Transactional
  public RunState run(StoredRunRequest request, Instant now) {
    // One at a time, since reading a large suite takes much of the heap.
    Lock.SUITES.take();
    return submissions
        .repeated(request.submittedBy(), request.idempotencyKey(), request.digest())
        .orElseGet(() -> submissions.submit(expand(request, now)));
  }

  /** What is sent under a stored suite's name is not that suite, whatever file it comes from. */
  @Transactional(dontRollbackOn = Refusal.class)
  public RunState run(RunRequest request) {
    return submissions.submit(savedAt(request.suite()) == null ? request : request.asDraft());
  }

  /** Null if there is no such suite. */
  @Transactional
  public @Nullable Instant savedAt(String name) {
    return hql(Instant.class, "select savedAt from KeptSuite where name = ?1", name).uniqueResult();
  }

  /** Time templates read {@code now}, and the operator's connections are those of today. */
  RunRequest expand(StoredRunRequest request, Instant now) {
    String name = request.suite();
    Suite suite =
        StoredSuites.expand(
            name, KeptSuite.named(name).body, request.choices(), catalog.connections(), now);
    return new RunRequest(
        name,
        suite.reconciliations(),
        request.drill(),
        request.submittedBy(),
        request.idempotencyKey(),
        request.digest(),
        null,
        suite.edition(),
        request.choices().keepTheSuite());
  }

  private StoredSuite describe(Listing listing, @Nullable String text) {
    return new StoredSuite(
        listing.name(),
        listing.title(),
        text,
        listing.reconciliations(),
        KeptSuite.scheduleOf(listing.cron(), listing.timeZone()),
        listing.nextFiring(),
        listing.savedBy(),
        listing.savedAt(),
        listing.version(),
        standings.count(listing.name(), Period.nightOf(Instant.now())),
        runs.list(listing.name(), null, Long.MAX_VALUE, 1).runs().stream().findFirst().orElse(null),
        latestSkips(listing.name()));
  }

  private static List<SkippedFiring> latestSkips(String suite) {
    String query =
        "select due_at, cause, reason, run_id from skip where suite = ?1 order by id desc limit ?2";
    return sql(Skip.class, query, suite, SkippedFiring.SHOWN).list().stream()
        .map(
            skip ->
                new SkippedFiring(
                    suite, skip.dueAt, Cause.valueOf(skip.cause), skip.reason, skip.runId))
        .toList();
  }
}
