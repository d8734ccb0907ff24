package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.binding.Binder;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.names.TableName;
import dev.tieout.core.suite.names.WrittenTime;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks one side of a reconciliation, and each piece of SQL that is sent to it. */
record DatasetCheck(KnownConnections connections, boolean strictTimeReferences, Problems problems) {

  /** Strings and comments match first, so that only a real call reaches the group. */
  private static final Pattern CLOCK =
      Pattern.compile(
          "'[^']*+'|\"[^\"]*+\"|--.*+|/\\*(?s:.*?)(?:\\*/|\\z)|\\b((?:now|getdate|getutcdate|curdate"
              + "|today)(?=\\s*+\\()|(?:current_date|current_timestamp|localtimestamp|sysdate)\\b)",
          Pattern.CASE_INSENSITIVE);

  Dataset resolve(Dataset dataset, Node node) {
    connections.use(dataset.connection(), node.get("connection").place());
    if (node.get("schema").present()) {
      problems.error(
          node.get("schema").place(),
          "is only for mode structure; write the table as schema.table");
    }
    Node table = node.get("table");
    boolean file = connections.isFile(dataset.connection());
    if (node.get("query").present()) {
      if (file) {
        problems.error(node.get("query").place(), "a file takes no query; use where and columns");
      }
      if (table.present()) {
        problems.error(node.get("query").place(), "give table or query, not both");
      }
      for (String key : List.of("where", "columns", "exclude_columns")) {
        if (!table.present() && !node.get(key).items().isEmpty()) {
          problems.error(node.get(key).place(), "applies only to a table; put it in the query");
        }
      }
    } else if (!table.present()) {
      if (!file
          && !connections.isElsewhere(dataset.connection())
          && !problems.hasFailed(node.get("query").place())) {
        problems.error(
            table.place(), "a table or a query is required" + Binder.emptySubstitution(table));
      }
    } else if (!file && TableName.parse(table.text()).isEmpty()) {
      problems.error(table.place(), "must have one to three dotted parts, as in db.schema.table");
    }
    if (!dataset.columns().isEmpty() && !dataset.excludeColumns().isEmpty()) {
      problems.error(
          node.get("exclude_columns").place(), "give columns or exclude_columns, not both");
    }
    Names.refuseExactRepeats(dataset.columns(), node.get("columns"), problems);
    sql(dataset.connection(), node.get("query"));
    sql(dataset.connection(), node.get("where"));
    return new Dataset(
        dataset.connection(),
        dataset.table() != null ? dataset.table().strip() : file ? dataset.connection() : null,
        dataset.query(),
        dataset.where(),
        dataset.columns(),
        dataset.excludeColumns().stream().distinct().toList(),
        dataset.asOf() == null ? null : instant(dataset.asOf(), node.get("as_of")));
  }

  /** A filter or columns may come from the suite's defaults, which are meant for its tables. */
  Dataset schema(Dataset dataset, Node node) {
    connections.use(dataset.connection(), node.get("connection").place());
    if (connections.isFile(dataset.connection())) {
      problems.error(node.get("connection").place(), "is a file, which has no schema");
    }
    for (String key : List.of("table", "query", "as_of")) {
      if (node.get(key).present()) {
        problems.error(
            node.get(key).place(),
            "is not for mode structure, which compares two schemas as they are now");
      }
    }
    String schema = dataset.schema();
    if (schema != null
        && TableName.parse(schema).filter(name -> name.parts().size() < 3).isEmpty()) {
      problems.error(
          node.get("schema").place(), "must have one or two dotted parts, as in db.schema");
    }
    return new Dataset(
        dataset.connection(), null, null, null, List.of(), dataset.excludeColumns(), null, schema);
  }

  private @Nullable String instant(String text, Node node) {
    Optional<Instant> time = WrittenTime.parse(text);
    if (time.isEmpty()) {
      problems.error(node.place(), "must be " + WrittenTime.EXPECTED);
    }
    return time.map(Instant::toString).orElse(null);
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
