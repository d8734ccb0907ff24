package dev.tieout.core.export;

import dev.tieout.core.json.Json;
import dev.tieout.core.json.Labelled;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.RowFinding;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The columns of an exported audit table, in order. Tables that users keep have these, so they
 * stay.
 */
public enum AuditColumn implements Labelled {
  RUN_TS(Holds.INSTANT),
  RUN_DATE(Holds.DATE),
  TABLE_PAIR(Holds.TEXT),
  LAYER(Holds.TEXT),
  STATUS(Holds.TEXT),
  KIND(Holds.TEXT),
  COUNT(Holds.NUMBER),
  KEY(Holds.TEXT),
  COLUMNS(Holds.TEXT),
  SOURCE(Holds.TEXT),
  TARGET(Holds.TEXT),
  ACCEPTED(Holds.TEXT),
  SOURCE_COUNT(Holds.NUMBER),
  TARGET_COUNT(Holds.NUMBER),
  ERROR(Holds.TEXT),
  RUN_ID(Holds.TEXT),
  SUITE(Holds.TEXT),
  RECONCILIATION(Holds.TEXT),
  LEDGER(Holds.TEXT),
  ENTRY(Holds.NUMBER),
  ENTRY_HASH(Holds.TEXT);

  /** Whether values are {@code String}, {@code Long}, {@code Instant} or {@code LocalDate}. */
  public enum Holds {
    TEXT,
    NUMBER,
    INSTANT,
    DATE
  }

  private final Holds holds;

  AuditColumn(Holds holds) {
    this.holds = holds;
  }

  public Holds holds() {
    return holds;
  }

  public @Nullable Object of(AuditRow row) {
    return switch (this) {
      case RUN_TS -> row.entry().startedAt();
      case RUN_DATE -> row.runDate();
      case TABLE_PAIR -> row.tablePair();
      case LAYER -> row.layer();
      case STATUS -> row.layerStatus().label();
      case KIND ->
          row.ofFinding(
              found -> found.kind().name(),
              group -> group.type().name(),
              fault -> fault.kind().name());
      case COUNT -> row.ofRow(RowFinding::count);
      case KEY ->
          row.ofFinding(
              found -> json(found.key()),
              group -> json(group.key()),
              fault -> json(Map.of("table", fault.table())));
      case COLUMNS ->
          row.ofFinding(
              found -> json(found.columns()), group -> null, fault -> json(fault.columns()));
      case SOURCE ->
          row.ofFinding(
              found -> json(found.valuesOn(Side.SOURCE)),
              group -> json(group.source()),
              fault -> json(fault.source()));
      case TARGET ->
          row.ofFinding(
              found -> json(found.valuesOn(Side.TARGET)),
              group -> json(group.target()),
              fault -> json(fault.target()));
      case ACCEPTED -> row.ofRow(RowFinding::accepted);
      case SOURCE_COUNT -> row.report().source().count();
      case TARGET_COUNT -> row.report().target().count();
      case ERROR -> row.report().error();
      case RUN_ID -> row.entry().runId();
      case SUITE -> row.entry().suite();
      case RECONCILIATION -> row.report().reconciliation().name();
      case LEDGER -> row.ledger();
      case ENTRY -> row.place().sequence();
      case ENTRY_HASH -> row.place().hash();
    };
  }

  private static @Nullable String json(@Nullable Object value) {
    return value == null ? null : Json.write(value);
  }
}
