package dev.tieout.core.suite.edits;

import static java.util.stream.Collectors.joining;

import dev.tieout.core.json.Json;
import dev.tieout.core.suite.templates.Substitution;
import dev.tieout.core.verdict.Explanation;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The changes to a suite that a report offers, as {@link SuiteEdit} takes them. */
public final class Suggestions {
  private Suggestions() {}

  /** The setting of one of the report's explanations. */
  public static Optional<String> setting(ReconciliationReport report, int index) {
    return report.rows().explanations().stream().skip(index).findFirst().map(Explanation::setting);
  }

  /** Accepts one of the report's rows. The reason is left empty, which the check refuses. */
  public static Optional<String> acceptance(ReconciliationReport report, int index) {
    return report.rows().sample().stream()
        .skip(index)
        .findFirst()
        .filter(row -> canAccept(report, row))
        .map(
            row -> {
              String key =
                  row.key().entrySet().stream()
                      .map(part -> quoted(part.getKey()) + ": " + quoted(part.getValue()))
                      .collect(joining(", "));
              String columns =
                  row.columns() == null || row.columns().isEmpty()
                      ? ""
                      : row.columns().stream()
                          .map(Suggestions::quoted)
                          .collect(joining(", ", "columns: [", "], "));
              return "accept: [{key: {" + key + "}, " + columns + "reason: \"\"}]";
            });
  }

  public static boolean canAccept(ReconciliationReport report, RowFinding row) {
    ReconciliationReport.Heading heading = report.reconciliation();
    return row.accepted() == null
        && !heading.keyColumns().isEmpty()
        && !heading.mode().equals("row_count");
  }

  private static String quoted(@Nullable String text) {
    return text == null ? "null" : Json.write(Substitution.escape(text));
  }
}
