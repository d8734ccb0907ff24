package dev.tieout.cli.discover;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.core.connection.Connection;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.schema.Schema;
import dev.tieout.core.suite.reading.SuiteOptions;
import dev.tieout.engines.ConnectionPools;
import dev.tieout.engines.ConnectionUrl;
import dev.tieout.engines.catalog.Catalog;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the schemas of some connections, each once. */
final class Schemas implements AutoCloseable {
  private record Address(String connection, List<String> name) {}

  private final Map<String, Connection> connections;
  private final ConnectionPools pools;
  private final Duration timeout;
  private final Cancellation cancellation;
  private final Map<Address, Schema> read = new HashMap<>();

  Schemas(Map<String, Connection> connections, SuiteOptions options, Cancellation cancellation) {
    this.connections = connections;
    this.pools = ConnectionPools.forCommandLine(connections);
    this.timeout = requireNonNullElse(options.queryTimeout(), Duration.ofMinutes(5));
    this.cancellation = cancellation;
  }

  /** The schema that the command line writes as CONNECTION.SCHEMA. */
  Schema named(String word) {
    String known = "; the connections are " + String.join(", ", connections.keySet());
    if (ConnectionUrl.isUrl(word)) {
      throw new CommandRefused("discover takes CONNECTION.SCHEMA and no URL" + known);
    }
    // A connection's own name may hold a dot.
    String connection =
        connections.keySet().stream()
            .filter(name -> word.equals(name) || word.startsWith(name + "."))
            .max(Comparator.comparingInt(String::length))
            .orElseThrow(
                () -> new CommandRefused(word + " starts with no connection's name" + known));
    if (isFile(connection)) {
      throw new CommandRefused("connection " + connection + " is a file, which has no schema");
    }
    String schema = word.substring(Math.min(word.length(), connection.length() + 1));
    List<String> parts = schema.isEmpty() ? List.of() : catalog(connection).parts(schema);
    if (parts.size() > 2) {
      throw new CommandRefused(word + " has too many parts for CONNECTION.DATABASE.SCHEMA");
    }
    return of(connection, parts);
  }

  Schema of(String connection, List<String> name) {
    return read.computeIfAbsent(
        new Address(connection, name), key -> catalog(connection).schema(name));
  }

  boolean isFile(String connection) {
    Connection settings = connections.get(connection);
    return settings != null && settings.database().oneTable();
  }

  Catalog catalog(String connection) {
    return pools.catalog(connection, timeout, cancellation);
  }

  @Override
  public void close() {
    pools.close();
  }
}
