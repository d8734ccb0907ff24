package dev.tieout.core.export;

import dev.tieout.core.json.Labelled;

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
}
