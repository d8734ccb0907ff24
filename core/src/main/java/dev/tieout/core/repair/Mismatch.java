package dev.tieout.core.repair;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A reconciliation that mismatched, and where.
 *
 * @param keys of its differing rows, by column and as compared text, less those that are accepted
 */
public record Mismatch(
    Reconciliation definition,
    ReconciliationReport report,
    IOSupplier<List<Map<String, @Nullable String>>> keys) {
  /** Why a report's differences cannot be repaired, as far as the report itself tells. */
  public static Optional<String> obstacle(ReconciliationReport report) {
    ReconciliationReport.Heading heading = report.reconciliation();
    Summary summary = report.rows().summary();
    if (!report.status().isSettled()) {
      return Optional.of(
          "it ended as " + report.status().label() + ", so its differences are not known");
    }
    if (Set.of(Mode.AGGREGATE.label(), Mode.STRUCTURE.label()).contains(heading.mode())) {
      return Optional.of("mode " + heading.mode() + " names no rows");
    }
    if (heading.keyColumns().isEmpty()) {
      return Optional.of("it has no key; give it key_columns");
    }
    if (report.hidesKeys()) {
      return Optional.of("reporting.level is count_only, so the run kept no keys");
    }
    if (summary == null || summary.differences() == 0) {
      return Optional.of(
          "the run named no rows; compare them in mode row_checksum, without --no-drill");
    }
    if (summary.partial()) {
      return Optional.of("the run is partial: it stopped at max_differences");
    }
    if (report.source().wasInMemory() || report.target().wasInMemory()) {
      return Optional.of("a database was in memory, so its rows ended with the run");
    }
    if (!report.target().parts().isEmpty()) {
      return Optional.of("its target is a list, and nothing says to which part a row belongs");
    }
    if (Set.of("csv", "jsonl", "parquet", "delta")
        .contains(String.valueOf(report.target().engine()))) {
      return Optional.of("its target is a file");
    }
    return report.target().table() == null
        ? Optional.of("its target is a query")
        : Optional.empty();
  }

  /** Whether the report is of a mismatch that a repair can take up. */
  public static boolean isRepairable(ReconciliationReport report) {
    return report.status() == Status.MISMATCHED && obstacle(report).isEmpty();
  }

  /** The flags that keep a repair to those of a run's reconciliations that it can take up. */
  public static List<String> choosing(List<ReconciliationReport> run) {
    Map<Boolean, List<String>> names =
        run.stream()
            .filter(report -> report.status().compareTo(Status.MISMATCHED) >= 0)
            .collect(
                Collectors.partitioningBy(
                    Mismatch::isRepairable,
                    Collectors.mapping(
                        report -> report.reconciliation().name(), Collectors.toList())));
    List<String> others = requireNonNull(names.get(false));
    List<String> own = requireNonNull(names.get(true));
    if (others.isEmpty()) {
      return List.of();
    }
    return others.size() <= own.size()
        ? List.of("--exclude", String.join(",", others))
        : List.of("--include", String.join(",", own));
  }

  RepairRefused refuse(String reason) {
    return new RepairRefused(definition.name() + " cannot be repaired: " + reason);
  }
}
