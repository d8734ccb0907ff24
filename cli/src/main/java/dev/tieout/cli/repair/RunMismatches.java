package dev.tieout.cli.repair;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.cli.ledger.Ledger;
import dev.tieout.cli.suite.SelectionFlags;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.core.ledger.Finding;
import dev.tieout.core.ledger.LedgerQuery;
import dev.tieout.core.ledger.StoredEntry;
import dev.tieout.core.repair.Mismatch;
import dev.tieout.core.rerun.Rerun;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.names.Inclusion;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.NextStep;
import dev.tieout.report.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.stream.Streams;
import org.jspecify.annotations.Nullable;

/** Finds the mismatches of a run, and refuses those that cannot be repaired. */
record RunMismatches(RunReport run, @Nullable Ledger ledger) {
  List<Mismatch> chosen(SelectionFlags selection, long maxRows) throws IOException {
    if (run.finishedAt() == null) {
      throw new CommandRefused(
          "run "
              + run.runId()
              + " is partial: it has not ended, or was killed; wait for it, or run its suite again");
    }
    Problems problems = new Problems();
    Set<String> names =
        Inclusion.choose(
            run.reconciliations().stream().map(RunMismatches::name).collect(toSet()),
            selection.include,
            selection.exclude,
            problems);
    problems.refuseIfAny();
    List<ReconciliationReport> reports =
        run.reconciliations().stream()
            .filter(
                report ->
                    names.contains(name(report))
                        && report.status().compareTo(Status.MISMATCHED) >= 0)
            .toList();
    refuseObstacles(reports);
    long rows =
        reports.stream()
            .mapToLong(report -> requireNonNull(report.rows().summary()).differences())
            .sum();
    if (rows > maxRows) {
      throw new CommandRefused(
          "%s differ, and --max-rows is %s; if so many are really wrong, raise it"
              .formatted(Words.count(rows, "row"), Words.number(maxRows)));
    }
    Map<String, StoredEntry> entries = entries();
    List<Mismatch> mismatches = new ArrayList<>();
    for (ReconciliationReport report : reports) {
      mismatches.add(mismatch(report, entries.get(name(report))));
    }
    return mismatches;
  }

  private static void refuseObstacles(List<ReconciliationReport> reports) {
    List<String> refusals =
        reports.stream()
            .flatMap(
                report ->
                    Mismatch.obstacle(report)
                        .map(why -> name(report) + " cannot be repaired: " + why)
                        .stream())
            .toList();
    if (!refusals.isEmpty()) {
      throw new CommandRefused(
          String.join("\n", refusals)
              + (refusals.size() < reports.size()
                  ? "\nTo repair the others, add "
                      + String.join(
                          " ", Mismatch.choosing(reports).stream().map(NextStep::quote).toList())
                  : ""));
    }
  }

  private Mismatch mismatch(ReconciliationReport report, @Nullable StoredEntry entry) {
    if (entry == null && report.rows().truncated()) {
      throw new CommandRefused(
          "the report lists only some rows of "
              + name(report)
              + ", and its run is not in this ledger; --ledger or --server names another");
    }
    JsonNode kept =
        entry != null
            ? entry.entry().definition()
            : run.only(report).definitions().stream().findFirst().orElse(null);
    return new Mismatch(
        CommandRefused.unlessValid("", () -> Rerun.definition(Rerun.Earlier.of(report, kept))),
        report,
        () -> entry == null ? keys(report.rows().sample().stream()) : keys(entry));
  }

  private Map<String, StoredEntry> entries() throws IOException {
    Map<String, StoredEntry> entries = new HashMap<>();
    if (ledger != null) {
      NavigableMap<Long, String> wanted = new TreeMap<>();
      ledger
          .history(
              new LedgerQuery(run.runId(), null, null, null, Status.MISMATCHED, null, null, null),
              Integer.MAX_VALUE)
          .entries()
          .forEach(summary -> wanted.put(summary.sequence(), summary.reconciliation()));
      if (!wanted.isEmpty()) {
        ledger.entriesAfter(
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
    return entries;
  }

  private List<Map<String, @Nullable String>> keys(StoredEntry entry) throws IOException {
    Path copy = Files.createTempFile("tieout-findings", ".jsonl");
    try (InputStream lines =
        requireNonNull(ledger)
            .soundFindings(entry.link(), copy)
            .orElseThrow(
                () ->
                    new IOException(
                        "the ledger is damaged: the findings of entry "
                            + entry.head().sequence()
                            + " were altered or removed"))) {
      return keys(Streams.of(Finding.read(lines)).map(Finding::row).filter(Objects::nonNull));
    } finally {
      Files.delete(copy);
    }
  }

  private static List<Map<String, @Nullable String>> keys(Stream<RowFinding> rows) {
    return rows.filter(row -> row.accepted() == null).map(RowFinding::key).toList();
  }

  private static String name(ReconciliationReport report) {
    return report.reconciliation().name();
  }
}
