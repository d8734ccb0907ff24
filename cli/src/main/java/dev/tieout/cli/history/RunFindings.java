package dev.tieout.cli.history;

import static java.util.Objects.requireNonNull;

import dev.tieout.cli.ledger.Ledger;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.core.ledger.Finding;
import dev.tieout.core.ledger.LedgerQuery;
import dev.tieout.core.ledger.StoredEntry;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.stream.Streams;
import org.jspecify.annotations.Nullable;

/**
 * The differing rows of a run's mismatches: from the ledger, or from a report that lists them all.
 */
public final class RunFindings {
  private final @Nullable Ledger ledger;
  private final Map<String, StoredEntry> entries = new HashMap<>();

  public RunFindings(RunReport run, @Nullable Ledger ledger) throws IOException {
    this.ledger = ledger;
    if (ledger != null) {
      find(run.runId(), ledger);
    }
  }

  /** Null if the ledger has none, which is refused unless the report lists every row. */
  public @Nullable StoredEntry entry(ReconciliationReport report) {
    String name = report.reconciliation().name();
    StoredEntry entry = entries.get(name);
    if (entry == null && report.rows().truncated()) {
      throw new CommandRefused(
          "the report lists only some rows of "
              + name
              + ", and its run is not in this ledger; --ledger or --server names another");
    }
    return entry;
  }

  /** The caller closes the stream. */
  public Stream<RowFinding> rows(ReconciliationReport report) throws IOException {
    StoredEntry entry = entry(report);
    if (entry == null) {
      return report.rows().sample().stream();
    }
    Path copy = Files.createTempFile("tieout-findings", ".jsonl");
    try {
      InputStream lines =
          requireNonNull(ledger)
              .soundFindings(entry.link(), copy)
              .orElseThrow(
                  () ->
                      new IOException(
                          "the ledger is damaged: the findings of entry "
                              + entry.head().sequence()
                              + " were altered or removed"));
      return Streams.of(Finding.read(lines))
          .map(Finding::row)
          .filter(Objects::nonNull)
          .onClose(() -> Uncheck.run(lines::close));
    } finally {
      Files.delete(copy); // an open file lives on without its name
    }
  }

  private void find(String runId, Ledger in) throws IOException {
    NavigableMap<Long, String> wanted = new TreeMap<>();
    in.history(
            new LedgerQuery(runId, null, null, null, Status.MISMATCHED, null, null, null),
            Integer.MAX_VALUE)
        .entries()
        .forEach(summary -> wanted.put(summary.sequence(), summary.reconciliation()));
    if (!wanted.isEmpty()) {
      in.entriesAfter(
          wanted.firstKey() - 1,
          entry -> {
            if (!entry.isUnedited()) {
              throw new IOException("the ledger is damaged; `ledger verify` says where");
            }
            Optional.ofNullable(wanted.get(entry.head().sequence()))
                .ifPresent(name -> entries.put(name, entry));
            return entry.head().sequence() < wanted.lastKey();
          });
    }
  }
}
