package dev.tieout.core.ledger;

import dev.tieout.core.json.Json;
import dev.tieout.core.verdict.ReconciliationReport;
import java.time.Instant;

/** Entries for tests. */
final class Entries {
  private Entries() {}

  static Entry entry(String runId, String startedAt, FindingsDigest.Value findings) {
    ReconciliationReport report =
        Json.read(
            """
            {"reconciliation": {"name": "orders", "mode": "row_checksum"}, "status": "mismatched",
             "source": {"connection": "shop", "table": "sales.\\"INVOICE\\""},
             "target": {"connection": "lake", "table": "gold.silver.invoice_v2"},
             "warnings": ["a lone \\ud83d, a NUL \\u0000 and a\\nline"], "levels": []}
            """,
            ReconciliationReport.class);
    Instant start = Instant.parse(startedAt);
    return new Entry(
        runId,
        "nightly",
        0,
        1,
        start,
        start,
        "ci",
        "1",
        findings,
        Json.MAPPER.createObjectNode(),
        report,
        null,
        null,
        null,
        null);
  }
}
