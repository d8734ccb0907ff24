package dev.tieout.cli.ledger;

import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.LedgerQuery;
import java.util.ArrayList;
import java.util.List;

/** Something that entries are looked up by. Values that hash alike share a list. */
record IndexKey(String kind, String value) {
  static final IndexKey DAMAGED = new IndexKey("damaged", "");

  private static final IndexKey ALL = new IndexKey("all", "");
  private static final int LISTS_OF_EACH_KIND = 64;

  static List<IndexKey> of(EntrySummary entry) {
    List<IndexKey> keys = new ArrayList<>();
    keys.add(ALL);
    keys.add(new IndexKey("run", entry.runId()));
    keys.add(new IndexKey("suite", entry.suite()));
    keys.add(new IndexKey("reconciliation", entry.reconciliation()));
    entry.tableNames().forEach(table -> keys.add(new IndexKey("table", table)));
    return keys;
  }

  /** The key that leaves the fewest entries to read. */
  static IndexKey narrowest(LedgerQuery query) {
    if (query.runId() != null) {
      return new IndexKey("run", query.runId());
    }
    if (query.table() != null) {
      return new IndexKey("table", query.table());
    }
    if (query.reconciliation() != null) {
      return new IndexKey("reconciliation", query.reconciliation());
    }
    return query.suite() == null ? ALL : new IndexKey("suite", query.suite());
  }

  String list() {
    return kind + "-" + Math.floorMod(hash(), LISTS_OF_EACH_KIND);
  }

  /** Java specifies this hash, so it can be stored. */
  int hash() {
    return value.hashCode();
  }
}
