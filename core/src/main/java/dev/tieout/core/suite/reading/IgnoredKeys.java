package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Problems;
import java.util.stream.Stream;

/** Warns of each key of a reconciliation that is accepted but not acted on. */
record IgnoredKeys(WrittenReconciliation written, Node node, Problems problems) {

  void warn() {
    Mode mode = written.mode();
    inMode("comparison", mode.comparesRowValues());
    inMode("confirm", mode.comparesRowValues());
    inMode("accept", mode.comparesRowValues());
    inMode("row_count", mode == Mode.ROW_COUNT);
    inMode("aggregate", mode == Mode.AGGREGATE || mode == Mode.PARITY);
    inMode("partition_columns", mode == Mode.PARITY);
    inMode("count_gate", mode == Mode.PARITY);
    inMode("bisection", mode != Mode.AGGREGATE && mode != Mode.STRUCTURE);
    inMode("structure", mode == Mode.STRUCTURE);
    inMode("cutoff", mode != Mode.STRUCTURE);
    inMode("min_rows", mode != Mode.STRUCTURE);
    inMode("column_mapping", mode != Mode.STRUCTURE);
    if (mode == Mode.STRUCTURE) {
      Stream.of("source", "target")
          .map(node::get)
          .flatMap(side -> Stream.of(side.get("where"), side.get("columns")))
          .forEach(key -> ignored(key, "mode structure does not use it"));
    }
    WrittenReconciliation.Drill drill = written.bisection();
    if (drill != null && mode != Mode.AGGREGATE) {
      String reason = "tieout splits by ranges or hashes of the key, and finds the same rows";
      if (drill.strategy() != WrittenReconciliation.Strategy.AUTO) {
        ignored(node.get("bisection").get("strategy"), reason);
      } else {
        ignored(node.get("bisection").get("time_column"), reason);
        ignored(node.get("bisection").get("time_granularity"), reason);
      }
    }
  }

  private void inMode(String key, boolean actedOn) {
    if (!actedOn) {
      ignored(node.get(key), "mode " + written.mode().label() + " does not use it");
    }
  }

  private void ignored(Node key, String reason) {
    if (!key.items().isEmpty()) {
      problems.warn(key.place(), "is ignored: " + reason);
    }
  }
}
