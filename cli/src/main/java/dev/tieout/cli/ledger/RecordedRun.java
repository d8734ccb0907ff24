package dev.tieout.cli.ledger;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.Finding;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.RowsCsv;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A run put together from its entries. */
public final class RecordedRun {
  private record Part(String reconciliation, FindingsDigest.Value findings) {}

  private final Entry first;
  private final Reports reports = new Reports();
  private final Map<Integer, Part> parts = new TreeMap<>();
  private final Map<Integer, JsonNode> notPassed = new TreeMap<>();
  private Status status = Status.PASSED;
  private Instant finishedAt;

  public RecordedRun(Entry first) {
    this.first = first;
    finishedAt = first.finishedAt();
    add(first);
  }

  public void add(Entry entry) {
    reports.put(entry.position(), entry.report());
    parts.put(entry.position(), new Part(entry.report().reconciliation().name(), entry.findings()));
    if (entry.report().status() != Status.PASSED || entry.report().coversListedRows()) {
      notPassed.put(entry.position(), entry.definition());
    }
    status = status.worst(entry.report().status());
    finishedAt = entry.finishedAt().isAfter(finishedAt) ? entry.finishedAt() : finishedAt;
  }

  /** How many reconciliations have no entry, because the run goes on or was killed. */
  int missing() {
    return first.reconciliations() - parts.size();
  }

  public boolean isComplete() {
    return missing() == 0;
  }

  public RunReport report() {
    boolean whole = isComplete();
    return new RunReport(
        RunReport.FORMAT,
        first.runId(),
        first.suite(),
        whole ? status : status.worst(Status.FAILED),
        first.startedAt(),
        whole ? finishedAt : null,
        null,
        first.parent(),
        reports.inOrder(),
        first.origin(),
        List.copyOf(notPassed.values()));
  }

  void writeRows(FindingsFolder folder, Writer out) throws IOException {
    RowsCsv csv = new RowsCsv(out, reports.inOrder());
    for (Part part : parts.values()) {
      if (part.findings().count() > 0) {
        try (InputStream lines = folder.open(part.findings())) {
          for (Iterator<Finding> findings = Finding.read(lines); findings.hasNext(); ) {
            csv.write(part.reconciliation(), findings.next());
          }
        }
      }
    }
  }
}
