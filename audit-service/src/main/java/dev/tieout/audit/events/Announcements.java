package dev.tieout.audit.events;

import static dev.tieout.audit.store.Statements.change;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tieout.audit.outbox.Outbox;
import dev.tieout.audit.store.Lock;
import dev.tieout.audit.store.Signals;
import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.messages.Letter;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.SkippedFiring;
import dev.tieout.core.messages.Topic;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.StructureFinding;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The public events. Call these while holding {@link Lock#RECORD}. */
public final class Announcements {
  private static final int SAMPLE_ROWS = 100;
  private static final int SAMPLE_CHARACTERS = 100_000;

  /** CloudEvents 1.0 in its JSON format. */
  private record CloudEvent(
      String specversion,
      String id,
      String source,
      String type,
      String subject,
      Instant time,
      String datacontenttype,
      Object data) {}

  private record Verdict(EntrySummary entry) {}

  private record Mismatch(
      EntrySummary entry,
      List<ReconciliationReport.ColumnDifference> columnDifferences,
      List<RowFinding> rows,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<StructureFinding> structure) {}

  private Announcements() {}

  public static void runStarted(RunState run) {
    publish(Topic.RUN_EVENTS, run.runId(), "run.started", run.runId(), run);
  }

  public static void runFinished(RunState run) {
    publish(Topic.RUN_EVENTS, run.runId(), "run.finished", run.runId(), run);
  }

  public static void firingSkipped(SkippedFiring firing) {
    publish(
        Topic.RUN_EVENTS,
        firing.suite(),
        "firing.skipped",
        firing.suite() + "/" + firing.dueAt(),
        firing);
  }

  /** The report holds only what its reporting level allows, so the events do too. */
  public static void reconciliationFinished(EntrySummary entry, ReconciliationReport report) {
    String subject = entry.runId() + "/" + entry.reconciliation();
    if (report.status() == Status.MISMATCHED) {
      String key = entry.suite() + "/" + entry.reconciliation();
      Mismatch mismatch =
          new Mismatch(
              entry,
              report.rows().columnDifferences(),
              sample(report.rows().sample()),
              report.structure().listed().stream().limit(SAMPLE_ROWS).toList());
      publish(Topic.MISMATCHES, key, "mismatch", subject, mismatch);
    }
    publish(
        Topic.RUN_EVENTS, entry.runId(), "reconciliation.finished", subject, new Verdict(entry));
  }

  private static List<RowFinding> sample(List<RowFinding> rows) {
    List<RowFinding> sample = new ArrayList<>();
    int characters = 0;
    for (RowFinding row : rows) {
      characters += Json.write(row).length();
      if (sample.size() == SAMPLE_ROWS || characters > SAMPLE_CHARACTERS) {
        break;
      }
      sample.add(row);
    }
    return sample;
  }

  private static void publish(Topic topic, String key, String name, String subject, Object data) {
    String type = Event.typeOf(name);
    String id = subject + "/" + name;
    String body =
        Json.write(
            new CloudEvent(
                "1.0", id, "/tieout", type, subject, Instant.now(), "application/json", data));
    change("insert into event (type, body) values (?1, ?2)", type, body);
    Outbox.add(new Letter(topic, key, null, body));
    Signals.raise(Signals.EVENTS);
  }
}
