package dev.tieout.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.core.json.Json;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import java.time.Instant;
import java.util.List;

/** Reports for tests, written as the JSON in which they depart from one that passed. */
final class Samples {
  private static final String PASSED =
      """
      {"reconciliation": {"mode": "row_checksum", "level": "with_keys", "key_columns": ["id"],
                          "columns": ["amount", "note"]},
       "status": "passed", "warnings": [], "normalization": {"numeric_columns": []},
       "source": {"connection": "shop", "table": "orders", "count": 1200},
       "target": {"connection": "lake", "table": "orders", "count": 1200},
       "column_differences": [], "rows": [], "segments": [], "groups": [], "levels": [],
       "layers": []}
      """;

  private Samples() {}

  static ReconciliationReport report(String name, String departures) {
    ObjectNode tree = Json.read(PASSED, ObjectNode.class);
    tree.setAll(Json.read(departures, ObjectNode.class));
    tree.withObjectProperty("reconciliation").put("name", name);
    return Json.MAPPER.convertValue(tree, ReconciliationReport.class);
  }

  /** One modified row, with this text wherever users' text can stand. */
  static ReconciliationReport holding(String text) {
    return report(
        "orders",
        """
        {"status": "mismatched", "warnings": [@], "summary": {"modified": 1},
         "source": {"connection": @, "table": @, "address": @},
         "column_differences": [{"column": @, "rows": 1}],
         "rows": [{"kind": "MODIFIED", "key": {@: @}, "count": 1, "columns": [@],
                   "values": {@: {"source": @, "target": null}}}]}
        """
            .replace("@", Json.write(text)));
  }

  static RunReport run(List<ReconciliationReport> reports) {
    Status worst =
        reports.stream()
            .map(ReconciliationReport::status)
            .reduce(Status::worst)
            .orElse(Status.FAILED);
    return new RunReport(
        RunReport.FORMAT,
        "r1",
        "nightly",
        worst,
        Instant.EPOCH,
        Instant.ofEpochMilli(2500),
        null,
        null,
        reports,
        null,
        List.of());
  }
}
