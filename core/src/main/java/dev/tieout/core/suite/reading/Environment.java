package dev.tieout.core.suite.reading;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Node.Mapping;
import dev.tieout.core.suite.document.Node.Scalar;
import dev.tieout.core.suite.keys.Key;
import dev.tieout.core.suite.names.TableName;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One entry of an environments file: other variables, and other homes for the same tables. */
record Environment(
    @Key("What the environment is.") @Nullable String description,
    @Key("Replace the suite's variables.") Map<String, Node> variables,
    @Key("Moves every table of a connection.") Map<String, Move> connections,
    @Key("Moves the table of NAME.source or NAME.target.") Map<String, Move> datasets) {

  record Move(@Key("The parts of the name to change.") @Nullable TablePath tablePath) {}

  record TablePath(
      @Key("The first of three parts.") @Nullable String database,
      @Key("The part before the table.") @Nullable String schema,
      @Key("Goes before the table's own name.") @Nullable String tablePrefix,
      @Key("Goes after the table's own name.") @Nullable String tableSuffix) {

    private static final TablePath UNCHANGED = new TablePath(null, null, null, null);

    private TablePath over(TablePath wider) {
      return new TablePath(
          database == null ? wider.database : database,
          schema == null ? wider.schema : schema,
          tablePrefix == null ? wider.tablePrefix : tablePrefix,
          tableSuffix == null ? wider.tableSuffix : tableSuffix);
    }
  }

  /** The reconciliation with the table of one side moved. A query is left as it is. */
  Mapping move(String name, String side, Mapping reconciliation) {
    Node written = reconciliation.get(side);
    UnaryOperator<Node> move = dataset -> move(name + "." + side, dataset);
    return reconciliation.with(
        side,
        written instanceof Node.Sequence
            ? new Node.Sequence(written.place(), written.items().stream().map(move).toList())
            : move.apply(written));
  }

  private Node move(String side, Node written) {
    if (!(written instanceof Mapping dataset && dataset.get("table") instanceof Scalar table)) {
      return written;
    }
    TablePath path =
        pathOf(datasets.get(side)).over(pathOf(connections.get(dataset.get("connection").text())));
    return TableName.parse(table.text())
        .map(
            parsed ->
                dataset.with(
                    "table",
                    table.withText(
                        parsed.moved(
                            path.database(),
                            path.schema(),
                            requireNonNullElse(path.tablePrefix(), ""),
                            requireNonNullElse(path.tableSuffix(), "")))))
        .orElse(dataset);
  }

  private static TablePath pathOf(@Nullable Move move) {
    return move == null || move.tablePath() == null ? TablePath.UNCHANGED : move.tablePath();
  }
}
