package dev.tieout.core.export;

import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.Finding;
import dev.tieout.core.ledger.Head;
import dev.tieout.core.plan.Grouping;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.GroupFinding;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.StructureFinding;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A row of a verdict: a finding, or the status of a layer that has none. */
public record VerdictRow(
    String ledger, Head place, Entry entry, String layer, @Nullable Finding finding)
    implements AuditRow {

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

  @Override
  public Instant startedAt() {
    return entry.startedAt();
  }

  @Override
  public String tablePair() {
    return AuditRow.pair(report().reconciliation().name(), report().source(), report().target());
  }

  private ReconciliationReport report() {
    return entry.report();
  }

  private Status layerStatus() {
    return report().totals().layers().stream()
        .filter(each -> each.layer().equals(layer))
        .map(ReconciliationReport.Layer::status)
        .findFirst()
        .orElse(report().status());
  }

  private <T> @Nullable T ofRow(Function<RowFinding, @Nullable T> part) {
    return finding == null || finding.row() == null ? null : part.apply(finding.row());
  }

  private <T> @Nullable T ofFinding(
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

  @Override
  public @Nullable Object get(AuditColumn column) {
    return switch (column) {
      case RUN_TS -> entry().startedAt();
      case RUN_DATE -> runDate();
      case TABLE_PAIR -> tablePair();
      case LAYER -> layer();
      case STATUS -> layerStatus().label();
      case KIND ->
          ofFinding(
              found -> found.kind().name(),
              group -> group.type().name(),
              fault -> fault.kind().name());
      case COUNT -> ofRow(RowFinding::count);
      case KEY ->
          ofFinding(
              found -> json(found.key()),
              group -> json(group.key()),
              fault -> json(Map.of("table", fault.table())));
      case COLUMNS ->
          ofFinding(found -> json(found.columns()), group -> null, fault -> json(fault.columns()));
      case SOURCE ->
          ofFinding(
              found -> json(found.valuesOn(Side.SOURCE)),
              group -> json(group.source()),
              fault -> json(fault.source()));
      case TARGET ->
          ofFinding(
              found -> json(found.valuesOn(Side.TARGET)),
              group -> json(group.target()),
              fault -> json(fault.target()));
      case ACCEPTED -> ofRow(RowFinding::accepted);
      case SOURCE_COUNT -> report().source().count();
      case TARGET_COUNT -> report().target().count();
      case ERROR -> report().error();
      case RUN_ID -> entry().runId();
      case SUITE -> entry().suite();
      case RECONCILIATION -> report().reconciliation().name();
      case LEDGER -> ledger();
      case ENTRY -> place().sequence();
      case ENTRY_HASH -> place().hash();
    };
  }

  private static @Nullable String json(@Nullable Object value) {
    return value == null ? null : Json.write(value);
  }
}
