package dev.tieout.gateway.forwarding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import dev.tieout.core.messages.Refusal;
import dev.tieout.core.messages.RunChoices;
import dev.tieout.core.messages.RunLimits;
import dev.tieout.core.messages.RunRequest;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.StoredRunRequest;
import dev.tieout.core.messages.StoredSuite;
import dev.tieout.core.messages.SuitePreview;
import dev.tieout.core.plan.Preview;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Schedule;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.Timetable;
import dev.tieout.core.suite.reading.StoredSuites;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.gateway.callers.Caller;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks suites against the operator's connections, and has the audit service run or keep them.
 * Every method blocks, and throws {@link Refusal} or the suite reader's refusal.
 */
@Singleton
public class Suites {
  private static final int FIRINGS_SHOWN = 3;

  @Inject AuditService audit;

  public RunState run(byte[] text, boolean drill, Caller caller, @Nullable String idempotencyKey) {
    Suite suite = read(text);
    String digest = sha256Hex(drill + new String(text, ISO_8859_1));
    RunRequest run =
        new RunRequest(
            suite.name(),
            suite.reconciliations(),
            drill,
            caller.name(),
            idempotencyKey,
            digest,
            null);
    return audit.post("/internal/runs", run, RunState.class);
  }

  public RunState runStored(
      String name,
      RunChoices choices,
      boolean drill,
      Caller caller,
      @Nullable String idempotencyKey) {
    StoredRunRequest run =
        new StoredRunRequest(checked(name), choices, drill, caller.name(), idempotencyKey);
    return audit.post("/internal/suite-runs", run, RunState.class);
  }

  /** Without {@code withDatabases}, the reconciliations have names only. */
  public SuitePreview preview(byte[] text, boolean withDatabases) {
    Suite suite = read(text);
    return described(
        suite,
        withDatabases
            ? askPlanner(suite, false)
            : suite.reconciliations().stream()
                .map(each -> new Preview(each.name(), null, List.of(), List.of(), null))
                .toList());
  }

  /** As {@link #preview}, with each reconciliation's survey for its columns. */
  public SuitePreview survey(byte[] text) {
    Suite suite = read(text);
    return described(suite, askPlanner(suite, true));
  }

  private static SuitePreview described(Suite suite, List<Preview> previews) {
    return new SuitePreview(
        suite.name(),
        suite.title(),
        suite.schedule(),
        nextFirings(suite.schedule()),
        suite.warnings(),
        previews);
  }

  /** The suite is kept, and runs, under this name, whatever its text calls it. */
  public StoredSuite.Saved save(String name, byte[] text, Caller caller) {
    String written = StoredSuites.textOf(text);
    Suite suite =
        StoredSuites.expand(
            checked(name), written, RunChoices.NONE, audit.connections(), Instant.now());
    RunLimits.checkName("title", suite.title());
    StoredSuite.Draft draft =
        new StoredSuite.Draft(
            name,
            suite.title(),
            written,
            suite.reconciliations().stream().map(Reconciliation::name).toList(),
            suite.schedule(),
            caller.name());
    return audit.post("/internal/suites", draft, StoredSuite.Saved.class);
  }

  public StoredSuite get(String name) {
    return audit.get("/api/v1/suites/" + checked(name), StoredSuite.class);
  }

  public StoredSuite.Page list(@Nullable String cursor, int limit) {
    String query =
        "?limit=" + limit + "&cursor=" + URLEncoder.encode(cursor == null ? "" : cursor, UTF_8);
    return audit.get("/api/v1/suites" + query, StoredSuite.Page.class);
  }

  public void delete(String name) {
    audit.ask(HttpMethod.DELETE, "/internal/suites/" + checked(name), null, StoredSuite.class);
  }

  private Suite read(byte[] text) {
    Suite suite = SuiteReader.readSubmitted(text, audit.connections(), Instant.now());
    RunLimits.check(suite);
    return suite;
  }

  private List<Preview> askPlanner(Suite suite, boolean survey) {
    SuitePreview.Question question = new SuitePreview.Question(suite.reconciliations(), survey);
    return audit.post("/internal/previews", question, SuitePreview.Answer.class).reconciliations();
  }

  private static List<Instant> nextFirings(@Nullable Schedule schedule) {
    if (schedule == null) {
      return List.of();
    }
    Timetable timetable = new Timetable(schedule);
    return Stream.iterate(Instant.now(), timetable::after).skip(1).limit(FIRINGS_SHOWN).toList();
  }

  /** Such a name is also safe in an address. */
  private static String checked(String name) {
    StoredSuites.checkName(name);
    return name;
  }
}
