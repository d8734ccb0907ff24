package dev.tieout.core.rerun;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.json.Json;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the keys that {@code recheck --rows} reads. A refusal is an IllegalArgumentException. */
public final class DifferingKeys {
  private static final int MOST_KEYS = 100_000;

  /** With their plan, the keys must fit one message. */
  private static final int MOST_BYTES = 6_000_000;

  private DifferingKeys() {}

  /** By column and as compared text, less those that the suite accepts. */
  public static List<Map<String, @Nullable String>> of(
      ReconciliationReport report, Supplier<Stream<RowFinding>> findings) {
    obstacle(report)
        .ifPresent(
            why -> {
              throw refusal(report, why);
            });
    Set<Map<String, @Nullable String>> keys = new LinkedHashSet<>();
    long bytes = 0;
    try (Stream<RowFinding> rows = findings.get()) {
      for (Iterator<RowFinding> each = rows.iterator(); each.hasNext(); ) {
        RowFinding row = each.next();
        if (row.accepted() == null && keys.add(row.key())) {
          bytes += Json.write(row.key()).getBytes(UTF_8).length;
        }
        if (keys.size() > MOST_KEYS || bytes > MOST_BYTES) {
          throw refusal(report, "more than 100,000 keys, or 6 MB of them, differ");
        }
      }
    }
    if (keys.isEmpty()) {
      throw refusal(report, "the run named no rows");
    }
    return List.copyOf(keys);
  }

  private static Optional<String> obstacle(ReconciliationReport report) {
    Summary summary = report.rows().summary();
    if (report.status() != Status.MISMATCHED) {
      return Optional.of("it ended as " + report.status().label());
    }
    if (summary == null || summary.differences() == 0) {
      return Optional.of("the run named no rows");
    }
    if (report.hidesKeys()) {
      return Optional.of("reporting.level is count_only, so the run kept no keys");
    }
    if (report.reconciliation().keyColumns().isEmpty()) {
      return Optional.of("it has no key");
    }
    return summary.partial() ? Optional.of("the run stopped at max_differences") : Optional.empty();
  }

  private static IllegalArgumentException refusal(ReconciliationReport report, String why) {
    return new IllegalArgumentException(
        "the rows of "
            + report.reconciliation().name()
            + " cannot be rechecked alone: "
            + why
            + "; recheck it whole, or exclude it");
  }
}
