package dev.tieout.testservers;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A running server that all tests of one JVM share. */
public final class TestServer {
  private final Function<String, TestDatabase> databaseNamed;
  private final String administrativeDatabase;
  private final String creationOptions;
  private final AtomicInteger created = new AtomicInteger();

  TestServer(
      Function<String, TestDatabase> databaseNamed,
      String administrativeDatabase,
      String creationOptions) {
    this.databaseNamed = databaseNamed;
    this.administrativeDatabase = administrativeDatabase;
    this.creationOptions = creationOptions;
  }

  /** A new, empty database. */
  public TestDatabase createDatabase() {
    String name = "test_" + created.incrementAndGet();
    databaseNamed
        .apply(administrativeDatabase)
        .execute("CREATE DATABASE " + name + " " + creationOptions);
    return databaseNamed.apply(name);
  }
}
