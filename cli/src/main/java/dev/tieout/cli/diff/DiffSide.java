package dev.tieout.cli.diff;

import static java.util.Objects.requireNonNull;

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
import java.util.HashMap;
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
 * @param table null for a file, and for a whole schema
 */
record DiffSide(
    String shown,
    boolean hidesSecret,
    String connectionName,
    @Nullable Connection connection,
    @Nullable String table) {
  private static final String FORM =
      "\nEach side is a URL and a table, or a CSV or Parquet file alone; two URLs alone compare whole schemas. For example:\n  ";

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
    boolean whole = areDatabases(words, named);
    Both<DiffSide> sides = Both.from(side -> next(side, rest, whole, named, csv, terminal));
    if (!rest.isEmpty()) {
      throw malformed("diff takes two sides, but more words follow them", terminal);
    }
    return sides;
  }

  /** Whether the words are two databases and no table, and so stand for two whole schemas. */
  static boolean areDatabases(
      List<String> words, @Nullable Supplier<Map<String, Connection>> named) {
    return words.size() == 2
        && words.stream()
            .allMatch(
                word -> {
                  if (named == null) {
                    return true;
                  }
                  Connection connection = lookUp(word, named);
                  return connection == null
                      ? ConnectionUrl.covers(word) && !ConnectionUrl.isTable(word)
                      : !connection.database().oneTable();
                });
  }

  private static @Nullable Connection lookUp(String word, Supplier<Map<String, Connection>> named) {
    return word.matches("[\\w-]+") ? named.get().get(word) : null;
  }

  static Map<String, Connection> connections(Both<DiffSide> sides) {
    Map<String, Connection> connections = new HashMap<>();
    for (DiffSide side : List.of(sides.source(), sides.target())) {
      Connection connection = side.connection();
      if (connection != null) {
        Connection other = connections.put(side.connectionName(), connection);
        if (other != null && !other.equals(connection)) {
          throw new CommandRefused(
              "beside a URL or a file, no connection may be named " + side.connectionName());
        }
      }
    }
    return connections;
  }

  /** Whether the word was a connection's name, and not a URL or a path. */
  boolean isNamed() {
    return shown.equals(connectionName);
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

  DiffSide atMost(long rowsPerSecond) {
    return new DiffSide(
        shown,
        hidesSecret,
        connectionName,
        requireNonNull(connection).atMost(rowsPerSecond),
        table);
  }

  DiffSide withParameter(String parameter) {
    String url = shown + (shown.contains("?") ? "&" : "?") + parameter;
    return new DiffSide(url, hidesSecret, connectionName, connection, table);
  }

  private static DiffSide next(
      Side side,
      Deque<String> words,
      boolean whole,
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
            "with --server, each side is one of the operator's connections and a table, or a connection alone");
      }
      return new DiffSide(
          word, false, word, null, whole ? null : table(side, word, words, terminal));
    }
    Connection connection = lookUp(word, named);
    if (connection != null) {
      boolean file = connection.database().oneTable();
      return new DiffSide(
          word, false, word, connection, file || whole ? null : table(side, word, words, terminal));
    }
    Map<String, String> environment = terminal.environment();
    ConnectionUrl url =
        ConnectionUrl.parse(
            word, "the " + side, environment.get(passwordVariable(side)), environment, csv.keys());
    if (side == Side.SOURCE && ConnectionUrl.isTable(word) && words.size() > 2) {
      throw malformed(word + " is one table, and takes no table's name after it", terminal);
    }
    String table =
        whole || ConnectionUrl.isTable(word) ? null : table(side, url.shown(), words, terminal);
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
