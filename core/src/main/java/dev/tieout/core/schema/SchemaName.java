package dev.tieout.core.schema;

import java.util.Comparator;
import java.util.Optional;
import java.util.Set;

/**
 * A schema, written as {@code CONNECTION.SCHEMA}.
 *
 * @param schema empty for the connection's own
 */
public record SchemaName(String connection, String schema) {
  /** Empty if the word starts with none of the names, which may hold a dot themselves. */
  public static Optional<SchemaName> parse(String word, Set<String> connections) {
    return connections.stream()
        .filter(name -> word.equals(name) || word.startsWith(name + "."))
        .max(Comparator.comparingInt(String::length))
        .map(
            name ->
                new SchemaName(name, word.substring(Math.min(word.length(), name.length() + 1))));
  }
}
