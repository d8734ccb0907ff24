package dev.tieout.testservers;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A running server that all tests of one JVM share. */
public record TestServer(
    Function<String, TestDatabase> databaseNamed,
    String administrativeDatabase,
    String creationOptions) {
  private static final AtomicInteger CREATED = new AtomicInteger();

  /** A new, empty database. */
  public TestDatabase createDatabase() {
    String name = "test_" + CREATED.incrementAndGet();
    databaseNamed
        .apply(administrativeDatabase)
        .execute("CREATE DATABASE " + name + " " + creationOptions);
    return databaseNamed.apply(name);
  }
}
