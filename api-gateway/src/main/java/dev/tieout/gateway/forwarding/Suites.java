package dev.tieout.gateway.forwarding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.messages.RunChoices;
import dev.tieout.core.messages.RunLimits;
import dev.tieout.core.messages.RunRequest;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.StoredRunRequest;
import dev.tieout.core.messages.StoredSuite;
import dev.tieout.core.messages.SuitePreview;
import dev.tieout.core.plan.Preview;
import dev.tieout.core.suite.Problem;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Schedule;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.Timetable;
import dev.tieout.core.suite.document.SuiteLines;
import dev.tieout.core.suite.reading.RunLabels;
import dev.tieout.core.suite.reading.StoredSuites;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.gateway.callers.Caller;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks suites against the operator's connections, and has the audit service run or keep them.
 * Every method blocks, and throws {@link Refusal} or the suite reader's refusal.
 */
@Singleton
public class Suites {
  private static final int FIRINGS_SHOWN = 3;

  /** A suite's text, and the request's room to read it in. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record Sent(byte[] text, Intake.Share share, RunLabels labels) {
    public Sent(byte[] text, Intake.Share share) {
      this(text, share, RunLabels.NONE);
    }
  }

  @Inject AuditService audit;

  public RunState run(Sent sent, boolean drill, Caller caller, @Nullable String idempotencyKey) {
    Suite suite = read(sent);
    String digest =
        sha256Hex(
            drill
                + (sent.labels().equals(RunLabels.NONE) ? "" : sent.labels().toString())
                + new String(sent.text(), ISO_8859_1));
    RunRequest run =
        new RunRequest(
            suite.name(),
            suite.reconciliations(),
            drill,
            caller.name(),
            idempotencyKey,
            digest,
            null,
            suite.edition(),
            false);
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
  public SuitePreview preview(Sent sent, boolean withDatabases) {
    Suite suite = read(sent);
    return described(
        suite,
        sent,
        withDatabases
            ? askPlanner(suite, false)
            : suite.reconciliations().stream()
                .map(each -> new Preview(each.name(), null, List.of(), List.of(), null, List.of()))
                .toList());
  }

  /** As {@link #preview}, with each reconciliation's survey for its columns. */
  public SuitePreview survey(Sent sent) {
    Suite suite = read(sent);
    return described(suite, sent, askPlanner(suite, true));
  }

  /** The suite as it reads when it is kept under this name. */
  public Suite asStored(String name, Sent sent) {
    Map<String, ConnectionPolicy> connections = audit.connections();
    return sent.share()
        .parse(
            () ->
                StoredSuites.expand(
                    checked(name),
                    StoredSuites.textOf(sent.text()),
                    RunChoices.NONE,
                    connections,
                    Instant.now()),
            RunLimits::check);
  }

  /** The suite is kept, and runs, under this name, whatever its text calls it. */
  public StoredSuite.Saved save(
      String name, Sent sent, Caller caller, StoredSuite.Expectation expected) {
    Suite suite = asStored(name, sent);
    RunLimits.checkName("title", suite.title());
    StoredSuite.Draft draft =
        new StoredSuite.Draft(
            name,
            suite.title(),
            StoredSuites.textOf(sent.text()),
            suite.reconciliations().stream().map(Reconciliation::name).toList(),
            suite.schedule(),
            caller.name(),
            expected);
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

  public void delete(String name, StoredSuite.Expectation expected) {
    audit.post("/internal/suites/" + checked(name) + "/delete", expected, StoredSuite.class);
  }

  public static SuiteLines lines(Sent sent) {
    return sent.share().parse(() -> new SuiteLines(sent.text()), lines -> 0);
  }

  private static SuitePreview described(Suite suite, Sent sent, List<Preview> previews) {
    return new SuitePreview(
        suite.name(),
        suite.title(),
        suite.schedule(),
        nextFirings(suite.schedule()),
        suite.warnings(),
        problems(previews, sent),
        previews);
  }

  private static List<Problem> problems(List<Preview> previews, Sent sent) {
    if (previews.stream().allMatch(preview -> preview.error() == null)) {
      return List.of();
    }
    SuiteLines lines = lines(sent);
    List<Problem> problems = new ArrayList<>();
    for (int position = 0; position < previews.size(); position++) {
      Preview preview = previews.get(position);
      List<Preview.Fault> faults =
          preview.error() == null || !preview.faults().isEmpty()
              ? preview.faults()
              : List.of(new Preview.Fault("", preview.error()));
      for (Preview.Fault fault : faults) {
        String field =
            "reconciliations."
                + preview.name()
                + (fault.field().isEmpty() ? "" : "." + fault.field());
        problems.add(
            new Problem("suite", lines.of(position, fault.field()), field, fault.message()));
      }
    }
    return problems;
  }

  private Suite read(Sent sent) {
    Map<String, ConnectionPolicy> connections = audit.connections();
    return sent.share()
        .parse(
            () -> SuiteReader.readSubmitted(sent.text(), connections, Instant.now(), sent.labels()),
            RunLimits::check);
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
