package dev.tieout.cli.diff;

import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.ShellCommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.connection.Connection;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.engines.ConnectionUrl;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One side of {@code diff}.
 *
 * @param shown the URL, path or connection's name, without secrets
 * @param hidesSecret whether the user's own word held one
 * @param connection null where a gateway has it
 * @param table null for a file
 */
record DiffSide(
    String shown,
    boolean hidesSecret,
    String connectionName,
    @Nullable Connection connection,
    @Nullable String table) {
  private static final String FORM =
      "\nEach side is a URL and a table, or a CSV or Parquet file alone. For example:\n  ";

  /**
   * Reads the command's words.
   *
   * @param named the connections that a word may name; null where a gateway has them
   */
  static Both<DiffSide> parse(
      List<String> words,
      @Nullable Supplier<Map<String, Connection>> named,
      CsvArguments csv,
      Terminal terminal) {
    Deque<String> rest = new ArrayDeque<>(words);
    Both<DiffSide> sides = Both.from(side -> next(side, rest, named, csv, terminal));
    if (!rest.isEmpty()) {
      throw malformed("diff takes two sides, but more words follow them", terminal);
    }
    return sides;
  }

  static String passwordVariable(Side side) {
    return "TIEOUT_" + side.name() + "_PASSWORD";
  }

  List<String> words() {
    return table == null ? List.of(shown) : List.of(shown, table);
  }

  /** The table, or else the name of the file. */
  String label() {
    return table == null ? String.valueOf(Path.of(shown).getFileName()) : table;
  }

  DiffSide withTable(String other) {
    return new DiffSide(shown, hidesSecret, connectionName, connection, other);
  }

  DiffSide withParameter(String parameter) {
    String url = shown + (shown.contains("?") ? "&" : "?") + parameter;
    return new DiffSide(url, hidesSecret, connectionName, connection, table);
  }

  private static DiffSide next(
      Side side,
      Deque<String> words,
      @Nullable Supplier<Map<String, Connection>> named,
      CsvArguments csv,
      Terminal terminal) {
    String word = words.poll();
    if (word == null) {
      throw malformed("diff lacks its " + side, terminal);
    }
    if (named == null) {
      if (ConnectionUrl.isUrl(word) || word.contains("/")) {
        throw new CommandRefused(
            "with --server, each side is one of the operator's connections and a table");
      }
      return new DiffSide(word, false, word, null, table(side, word, words, terminal));
    }
    Connection connection = word.matches("[\\w-]+") ? named.get().get(word) : null;
    if (connection != null) {
      boolean file = connection.database().oneTable();
      return new DiffSide(
          word, false, word, connection, file ? null : table(side, word, words, terminal));
    }
    Map<String, String> environment = terminal.environment();
    ConnectionUrl url =
        ConnectionUrl.parse(
            word, "the " + side, environment.get(passwordVariable(side)), environment, csv.keys());
    if (side == Side.SOURCE && ConnectionUrl.isTable(word) && words.size() > 2) {
      throw malformed(word + " is one table, and takes no table's name after it", terminal);
    }
    String table = ConnectionUrl.isTable(word) ? null : table(side, url.shown(), words, terminal);
    return new DiffSide(
        url.shown(), !url.shown().equals(word), side.toString(), url.connection(), table);
  }

  private static String table(Side side, String shown, Deque<String> words, Terminal terminal) {
    String table = words.poll();
    if (table == null || ConnectionUrl.isUrl(table) || table.matches("(?s).*:.*@.*")) {
      throw malformed(
          "the " + side + ", " + shown + ", needs the name of a table after it", terminal);
    }
    return table;
  }

  private static CommandRefused malformed(String problem, Terminal terminal) {
    ShellCommand example =
        new ShellCommand(terminal)
            .add("diff", "export.csv", "postgresql://user@host/database", "orders");
    return new CommandRefused(problem + FORM + example);
  }
}
