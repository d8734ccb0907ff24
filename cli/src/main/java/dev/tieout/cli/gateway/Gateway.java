package dev.tieout.cli.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.cli.ledger.Ledger;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.ledger.EntryPage;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.LedgerQuery;
import dev.tieout.core.ledger.StoredEntry;
import dev.tieout.core.ledger.Verification;
import dev.tieout.core.messages.SuitePreview;
import dev.tieout.core.plan.Preview;
import dev.tieout.core.rerun.Rerun;
import dev.tieout.core.schema.Survey;
import dev.tieout.core.standing.Period;
import dev.tieout.core.suite.reading.RunLabels;
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.html.Link;
import dev.tieout.report.nights.SignOff;
import dev.tieout.report.nights.Subject;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOPredicate;
import org.jspecify.annotations.Nullable;

/** The services, as {@code --server} reaches them. */
public final class Gateway implements Ledger {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);
  private static final Duration SURVEY_TIMEOUT = Duration.ofMinutes(5);
  private static final Duration VERIFY_TIMEOUT = Duration.ofHours(6);
  private static final int PAGE = 100;

  /** Fewer than a page, since one can be megabytes long. */
  private static final int WHOLE_ENTRIES = 16;

  private record Accepted(@Nullable String runId) {}

  private final Transport transport;
  private final Cancellation cancellation;

  public Gateway(URI server, String token, Cancellation cancellation) {
    transport = new Transport(server, token, cancellation);
    this.cancellation = cancellation;
  }

  /** Returns the run's id once the services have stored the run. */
  public String submit(String suite, RunLabels labels, boolean drill) throws IOException {
    return start(
        Request.post("/runs", suite)
            .parameter("now", labels.now())
            .parameters("annotation", labels.pairs()),
        drill);
  }

  /** Has a planner survey the suite's one reconciliation. */
  public Survey survey(String suite, RunLabels labels) throws IOException {
    Request request =
        Request.post("/checks", suite).parameter("now", labels.now()).parameter("survey", true);
    List<Preview> answers =
        transport.json(request, SuitePreview.class, SURVEY_TIMEOUT).reconciliations();
    Preview answer = answers == null || answers.isEmpty() ? null : answers.get(0);
    if (answer == null || answer.survey() == null) {
      throw new GatewayException(
          0,
          answer != null && answer.error() != null
              ? answer.error()
              : "the gateway's answer has no survey; it may be of an earlier tieout");
    }
    return answer.survey();
  }

  /** Returns the id of the new run. */
  public String rerun(String runId, Rerun rerun, boolean drill) throws IOException {
    boolean rows = rerun.relation() == Parent.Relation.RECHECK_ROWS;
    return start(
        Request.post(
                route(runId) + "/" + (rows ? Parent.Relation.RECHECK : rerun.relation()).label(),
                "")
            .parameter("rows", rows ? "true" : null)
            .parameters("include", rerun.include())
            .parameters("exclude", rerun.exclude())
            .parameters("add_group_column", rerun.groupColumns()),
        drill);
  }

  private String start(Request submission, boolean drill) throws IOException {
    Request request =
        submission
            .parameter("drill", drill ? null : "false")
            .header("Idempotency-Key", UUID.randomUUID().toString());
    String runId = transport.json(request, Accepted.class, TIMEOUT).runId();
    if (runId == null) {
      throw new GatewayException(0, "the gateway's answer names no run");
    }
    return runId;
  }

  /** Waits for the run's end, and cancels it if asked to. */
  public RunReport await(String runId, Consumer<RunReport.Progress> progress) throws IOException {
    // A short wait keeps progress fresh and Ctrl-C prompt; the answer comes as soon as the run
    // ends.
    Request poll = Request.get(route(runId)).parameter("wait", "1s").parameter("reports", "false");
    while (true) {
      if (cancellation.isCancelled()) {
        transport.send(
            Request.post(route(runId) + "/cancel", ""), TIMEOUT, InputStream::readAllBytes);
      }
      RunReport report = report(poll);
      if (report.status() != Status.RUNNING) {
        return report;
      }
      if (report.progress() != null) {
        progress.accept(report.progress());
      }
    }
  }

  @Override
  public EntryPage history(LedgerQuery query, int limit) throws IOException {
    Request request =
        Request.get("/ledger")
            .parameter("run_id", query.runId())
            .parameter("suite", query.suite())
            .parameter("reconciliation", query.reconciliation())
            .parameter("table", query.table())
            .parameter("status", query.status() == null ? null : query.status().label())
            .parameter("annotation", query.annotation())
            .parameter("since", query.since())
            .parameter("until", query.until());
    List<EntrySummary> entries = new ArrayList<>();
    String cursor = null;
    do {
      int wanted = Math.min(PAGE, limit - entries.size());
      EntryPage page =
          transport.json(
              request.parameter("limit", wanted).parameter("cursor", cursor),
              EntryPage.class,
              TIMEOUT);
      entries.addAll(page.entries());
      cursor = page.next();
    } while (cursor != null && entries.size() < limit);
    return new EntryPage(entries, cursor, List.of());
  }

  @Override
  public Optional<RunReport> run(String runId) throws IOException {
    try {
      return Optional.of(report(Request.get(route(runId))));
    } catch (GatewayException e) {
      if (e.isNotFound()) {
        return Optional.empty();
      }
      throw e;
    }
  }

  @Override
  public void writeRows(String runId, @Nullable String reconciliation, Path file)
      throws IOException {
    Request request =
        Request.get(route(runId) + "/rows")
            .parameter("reconciliation", reconciliation)
            .header("Accept", "text/csv");
    transport.send(request, TIMEOUT, body -> save(body, file));
  }

  @Override
  public void entriesAfter(long sequence, IOPredicate<StoredEntry> wantsMore) throws IOException {
    for (long read = sequence; ; read += WHOLE_ENTRIES) {
      Request request =
          Request.get("/ledger/entries").parameter("after", read).parameter("limit", WHOLE_ENTRIES);
      List<String> lines =
          transport.send(
              request, TIMEOUT, body -> new String(body.readAllBytes(), UTF_8).lines().toList());
      for (String line : lines) {
        if (!wantsMore.test(new StoredEntry(line))) {
          return;
        }
      }
      if (lines.size() < WHOLE_ENTRIES) {
        return;
      }
    }
  }

  @Override
  public void copyFindings(StoredEntry.Link entry, Path file) throws IOException {
    Request request = Request.get("/ledger/entries/" + entry.sequence() + "/findings");
    transport.send(request, TIMEOUT, body -> save(body, file));
  }

  @Override
  public Verification verify(@Nullable String notedHead) throws IOException {
    Request request = Request.get("/ledger/verify").parameter("head", notedHead);
    return transport.json(request, Verification.class, VERIFY_TIMEOUT);
  }

  @Override
  public SignOff signOff(Subject subject, Period period, @Nullable String notedHead)
      throws IOException {
    Request request =
        Request.get("/ledger/report")
            .parameter("suite", subject.suite())
            .parameter("table", subject.table())
            .parameter("since", period.since())
            .parameter("until", period.until())
            .parameter("head", notedHead);
    return transport.json(request, SignOff.class, VERIFY_TIMEOUT);
  }

  private RunReport report(Request request) throws IOException {
    RunReport report = transport.json(request, RunReport.class, TIMEOUT);
    if (report.format() != RunReport.FORMAT) {
      throw new GatewayException(
          0, "the gateway's report is not in a format that this tieout reads");
    }
    return report;
  }

  /** Tells a full disk from a broken connection, since only the latter is worth another try. */
  private static Path save(InputStream body, Path file) throws IOException {
    byte[] block = new byte[64 * 1024];
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int length = body.read(block); length >= 0; length = body.read(block)) {
        try {
          out.write(block, 0, length);
        } catch (IOException e) {
          throw new FileSystemException(file.toString(), null, e.getMessage());
        }
      }
    }
    return file;
  }

  private static String route(String runId) {
    return Link.toRun(runId).href();
  }
}
