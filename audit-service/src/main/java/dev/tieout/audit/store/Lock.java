package dev.tieout.audit.store;

import static dev.tieout.audit.store.Statements.sql;

/** What only one transaction may do at a time, across all audit services. */
public enum Lock {
  /**
   * Adding runs, ledger entries and events, so that they become visible in the order of their
   * numbers. Take it after any comparison's row.
   */
  RECORD(1),
  DISPATCH(2),
  RELAY(3),
  /** Changing a stored suite or firing its schedule. Take it before {@link #RECORD}. */
  SUITES(4),
  ALERTS(5);

  private static final int TIEOUT = 0x7469_656F;

  private final int key;

  Lock(int key) {
    this.key = key;
  }

  /** Waits for the lock and holds it to the end of the transaction. */
  public void take() {
    sql(Object.class, "select 1 from pg_advisory_xact_lock(?1, ?2)", TIEOUT, key).getSingleResult();
  }
}
