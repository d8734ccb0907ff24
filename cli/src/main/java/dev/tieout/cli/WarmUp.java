package dev.tieout.cli;

import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.Sha256;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.SideReport;
import java.util.List;

/** Readies the JSON writers, which is slow, while the main thread waits for the databases. */
final class WarmUp {
  private WarmUp() {}

  static void start() {
    Thread thread = new Thread(WarmUp::prepareWriters, "tieout-warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  private static void prepareWriters() {
    for (Class<?> type :
        List.of(Reconciliation.class, Entry.class, ReconciliationReport.class, SideReport.class)) {
      Json.MAPPER.writerFor(type);
    }
    Sha256.of("");
  }
}
