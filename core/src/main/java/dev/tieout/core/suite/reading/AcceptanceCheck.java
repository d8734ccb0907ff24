package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.Acceptance;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Problems;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks that each accepted difference names one row. Its messages quote no key's value. */
record AcceptanceCheck(List<String> keyColumns, Problems problems) {
  /** Every task's message carries the entries. */
  private static final int MAX_ENTRIES = 5000;

  private static final int MAX_REASON_LENGTH = 500;

  void check(List<Acceptance> entries, Node list) {
    if (entries.size() > MAX_ENTRIES) {
      problems.error(
          list.place(), "has more than " + MAX_ENTRIES + " entries; leave rows out with where");
      return;
    }
    List<Node> nodes = list.items();
    for (int index = 0; index < Math.min(entries.size(), nodes.size()); index++) {
      check(entries.get(index), nodes.get(index));
    }
  }

  private void check(Acceptance entry, Node node) {
    Node key = node.get("key");
    Set<String> named = folded(entry.key().keySet());
    if (!keyColumns.isEmpty() && !named.equals(folded(keyColumns))) {
      problems.error(
          key.place(), "must give a value for exactly the key: " + String.join(", ", keyColumns));
    } else if (named.isEmpty()) {
      problems.error(key.place(), "must give a value for every column, as there is no key");
    }
    if (keyColumns.isEmpty() && !entry.columns().isEmpty()) {
      problems.error(
          node.get("columns").place(), "needs key_columns: without a key, rows are only missing");
    }
    if (entry.reason().length() > MAX_REASON_LENGTH) {
      problems.error(
          node.get("reason").place(), "has more than " + MAX_REASON_LENGTH + " characters");
    }
  }

  private static Set<String> folded(Collection<String> names) {
    return names.stream().map(Names::fold).collect(Collectors.toSet());
  }
}
