package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.binding.Binder;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Problems;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks one side of a reconciliation, and each piece of SQL that is sent to it. */
record DatasetCheck(KnownConnections connections, boolean strictTimeReferences, Problems problems) {

  /** Strings and comments match first, so that only a real call reaches the group. */
  private static final Pattern CLOCK =
      Pattern.compile(
          "'[^']*+'|\"[^\"]*+\"|--.*+|/\\*(?s:.*?)(?:\\*/|\\z)|\\b((?:now|getdate|getutcdate|curdate"
              + "|today)(?=\\s*+\\()|(?:current_date|current_timestamp|localtimestamp|sysdate)\\b)",
          Pattern.CASE_INSENSITIVE);

  Dataset resolve(WrittenReconciliation.Side side, Node node) {
    Dataset dataset = side.dataset();
    connections.use(dataset.connection(), node.get("connection").place());
    Node table = node.get("table");
    if (node.get("query").present()) {
      if (table.present()) {
        problems.error(node.get("query").place(), "give table or query, not both");
      }
      for (String key : List.of("where", "columns", "exclude_columns")) {
        if (!table.present() && !node.get(key).items().isEmpty()) {
          problems.error(node.get(key).place(), "applies only to a table; put it in the query");
        }
      }
    } else if (!table.present()) {
      if (!problems.hasFailed(node.get("query").place())) {
        problems.error(
            table.place(), "a table or a query is required" + Binder.emptySubstitution(table));
      }
    } else if (TableName.parse(table.text()).isEmpty()) {
      problems.error(table.place(), "must have one to three dotted parts, as in db.schema.table");
    }
    if (!dataset.columns().isEmpty() && !dataset.excludeColumns().isEmpty()) {
      problems.error(
          node.get("exclude_columns").place(), "give columns or exclude_columns, not both");
    }
    Names.refuseExactRepeats(dataset.columns(), node.get("columns"), problems);
    sql(dataset.connection(), node.get("query"));
    sql(dataset.connection(), node.get("where"));
    if (side.asOf() != null) {
      problems.warn(node.get("as_of").place(), "is ignored: the current rows are compared");
    }
    return new Dataset(
        dataset.connection(),
        dataset.table() == null ? null : dataset.table().strip(),
        dataset.query(),
        dataset.where(),
        dataset.columns(),
        dataset.excludeColumns().stream().distinct().toList());
  }

  void sql(String connection, Node node) {
    if (!node.present()) {
      return;
    }
    connections.runSql(connection, node.place());
    Matcher matcher = CLOCK.matcher(node.text());
    while (matcher.find()) {
      if (matcher.group(1) != null) {
        String message =
            matcher.group(1).toUpperCase(Locale.ROOT)
                + " gives each side and each query another time; use {{ now }} or {{ today }}";
        if (strictTimeReferences) {
          problems.error(node.place(), message + " (strict_time_references is set)");
        } else {
          problems.warn(node.place(), message);
        }
        return;
      }
    }
  }
}
