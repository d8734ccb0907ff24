package dev.tieout.audit.overview;

import static dev.tieout.audit.store.Statements.sql;

import dev.tieout.core.json.Json;
import dev.tieout.core.messages.RunSheet.Verdict;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.Status;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads thousands of verdicts without parsing their entries, each of which can be megabytes. */
@Singleton
class VerdictQueries {

  record VerdictRow(
      int position,
      String name,
      String status,
      @Nullable Long differences,
      @Nullable String coverage,
      boolean findings) {}

  /** Worst first. */
  @Transactional
  List<Verdict> ofRun(String runId) {
    return sql(
            VerdictRow.class,
            """
            select position, reconciliation, status, differences, coverage,
                   exists (select from ledger_finding f where (f.run_id, f.position) = (e.run_id, e.position))
            from ledger_entry e where run_id = ?1 order by position""",
            runId)
        .list()
        .stream()
        .map(
            row ->
                new Verdict(
                    row.position(),
                    row.name(),
                    status(row.status()),
                    row.differences(),
                    extent(row.coverage()),
                    row.findings()))
        .sorted(
            Comparator.comparing(Verdict::status)
                .thenComparing(
                    Verdict::differences, Comparator.nullsFirst(Comparator.naturalOrder()))
                .reversed())
        .toList();
  }

  private static Coverage.@Nullable Extent extent(@Nullable String json) {
    return json == null ? null : Json.read(json, Coverage.Extent.class);
  }

  private static Status status(String label) {
    return Status.valueOf(label.toUpperCase(Locale.ROOT));
  }
}
