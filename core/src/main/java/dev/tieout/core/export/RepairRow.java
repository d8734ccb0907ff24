package dev.tieout.core.export;

import dev.tieout.core.ledger.Head;
import dev.tieout.core.ledger.RepairEntry;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How many rows of one table a repair inserted, updated, deleted or skipped. */
public record RepairRow(
    String ledger, Head place, RepairEntry entry, RepairEntry.Table table, String kind, long count)
    implements AuditRow {
  public static List<AuditRow> of(
      String ledger, Head place, RepairEntry entry, RepairEntry.Table table) {
    RepairEntry.Counts counts = table.counts();
    return List.of(
        new RepairRow(ledger, place, entry, table, "INSERTED", counts.inserted()),
        new RepairRow(ledger, place, entry, table, "UPDATED", counts.updated()),
        new RepairRow(ledger, place, entry, table, "DELETED", counts.deleted()),
        new RepairRow(ledger, place, entry, table, "SKIPPED", counts.skipped()));
  }

  @Override
  public Instant startedAt() {
    return entry.startedAt();
  }

  @Override
  public String tablePair() {
    return AuditRow.pair(table.reconciliation(), table.source(), table.target());
  }

  @Override
  public @Nullable Object get(AuditColumn column) {
    return switch (column) {
      case RUN_TS -> startedAt();
      case RUN_DATE -> runDate();
      case TABLE_PAIR -> tablePair();
      case LAYER -> RepairEntry.KIND;
      case STATUS -> "repaired";
      case KIND -> kind;
      case COUNT -> count;
      case RUN_ID -> entry.runId();
      case SUITE -> entry.suite();
      case RECONCILIATION -> table.reconciliation();
      case LEDGER -> ledger;
      case ENTRY -> place.sequence();
      case ENTRY_HASH -> place.hash();
      case KEY, COLUMNS, SOURCE, TARGET, ACCEPTED, SOURCE_COUNT, TARGET_COUNT, ERROR -> null;
    };
  }
}
