package dev.tieout.core.export;

import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.Finding;
import dev.tieout.core.ledger.Head;
import dev.tieout.core.plan.Grouping;
import dev.tieout.core.verdict.GroupFinding;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.SideReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.StructureFinding;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One row of an exported audit table: a finding, or the verdict of a layer that has none.
 *
 * @param ledger the hash of the ledger's first entry, which tells one ledger from another
 * @param place the entry's number and hash
 */
public record AuditRow(
    String ledger, Head place, Entry entry, String layer, @Nullable Finding finding) {

  /** The layers that an entry has a verdict on. */
  public static List<String> layersOf(ReconciliationReport report) {
    if (!report.totals().layers().isEmpty()) {
      return report.totals().layers().stream().map(ReconciliationReport.Layer::layer).toList();
    }
    return switch (report.reconciliation().mode()) {
      case "row_count" -> List.of(Grouping.COUNT_LAYER);
      case "structure" -> List.of(StructureFinding.LAYER);
      case "aggregate" -> List.of(Grouping.NUMERIC_LAYER);
      case "parity" -> List.of(Grouping.COUNT_LAYER, Grouping.NUMERIC_LAYER, Grouping.HASH_LAYER);
      default -> List.of(Grouping.HASH_LAYER);
    };
  }

  public LocalDate runDate() {
    return LocalDate.ofInstant(entry.startedAt(), ZoneOffset.UTC);
  }

  /** Such as {@code legacy.orders -> lake.orders}, each table after its connection. */
  public String tablePair() {
    return nameOf(report().source()) + " -> " + nameOf(report().target());
  }

  ReconciliationReport report() {
    return entry.report();
  }

  Status layerStatus() {
    return report().totals().layers().stream()
        .filter(each -> each.layer().equals(layer))
        .map(ReconciliationReport.Layer::status)
        .findFirst()
        .orElse(report().status());
  }

  <T> @Nullable T ofRow(Function<RowFinding, @Nullable T> part) {
    return finding == null || finding.row() == null ? null : part.apply(finding.row());
  }

  <T> @Nullable T ofFinding(
      Function<RowFinding, @Nullable T> ofRow,
      Function<GroupFinding, @Nullable T> ofGroup,
      Function<StructureFinding, @Nullable T> ofStructure) {
    if (finding != null && finding.structure() != null) {
      return ofStructure.apply(finding.structure());
    }
    return finding != null && finding.group() != null
        ? ofGroup.apply(finding.group())
        : ofRow(ofRow);
  }

  private String nameOf(SideReport side) {
    String query = "(" + report().reconciliation().name() + ")";
    return side.connection()
        + "."
        + Objects.requireNonNullElse(
            side.table(), Objects.requireNonNullElse(side.schema(), query));
  }
}
