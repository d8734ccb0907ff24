package dev.tieout.report;

import dev.tieout.core.verdict.Explanation;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A reconciliation without its samples, which for all at once may not fit in memory.
 *
 * @param explained whether the explanations cover every difference
 */
public record Brief(
    int position,
    String name,
    Status status,
    String headline,
    boolean partial,
    @Nullable String error,
    List<String> warnings,
    List<Explanation> explanations,
    boolean explained) {

  public static List<Brief> worstFirst(RunReport run) {
    return IntStream.range(0, run.reconciliations().size())
        .mapToObj(position -> of(position, run.reconciliations().get(position)))
        .sorted(Comparator.comparing(Brief::status).reversed())
        .toList();
  }

  private static Brief of(int position, ReconciliationReport report) {
    List<Explanation> ofColumns =
        report.status() == Status.FAILED
            ? List.of()
            : report.rows().explanations().stream()
                .filter(each -> each.kind() == RowFinding.Kind.MODIFIED)
                .toList();
    Summary summary = report.rows().summary();
    boolean explained =
        summary != null
            && !summary.partial()
            && summary.modified() == summary.differences()
            && report.totals().groups().isEmpty()
            && report.terms().cutoff() == null
            && !ofColumns.isEmpty()
            && ofColumns.stream().mapToLong(Explanation::rows).sum()
                == report.rows().columnDifferences().stream()
                    .mapToLong(ReconciliationReport.ColumnDifference::rows)
                    .sum();
    return new Brief(
        position,
        report.reconciliation().name(),
        report.status(),
        Headline.of(report),
        report.comparedInPart(),
        report.error(),
        report.warnings(),
        ofColumns,
        explained);
  }

  boolean differs() {
    return status == Status.MISMATCHED || status == Status.WITHIN_THRESHOLD;
  }

  List<Phrase> line() {
    return List.of(Phrase.of(status), Phrase.strong(name), Phrase.plain(headline));
  }
}
