package dev.tieout.core.schema;

import dev.tieout.core.catalog.Catalog;
import dev.tieout.core.catalog.Schema;
import dev.tieout.core.failure.Cancellation;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the schemas of some connections, each once. */
public final class Schemas {
  private record Address(String connection, List<String> name) {}

  private final Catalogs databases;
  private final Duration timeout;
  private final Cancellation cancellation;
  private final Map<Address, Schema> read = new HashMap<>();

  public Schemas(Catalogs databases, Duration timeout, Cancellation cancellation) {
    this.databases = databases;
    this.timeout = timeout;
    this.cancellation = cancellation;
  }

  public Schema of(String connection, List<String> name) {
    return read.computeIfAbsent(
        new Address(connection, name), key -> catalog(connection).schema(name));
  }

  public boolean isFile(String connection) {
    return databases.isFile(connection);
  }

  public Catalog catalog(String connection) {
    return databases.catalog(connection, timeout, cancellation);
  }
}
