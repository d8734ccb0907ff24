package dev.tieout.bench;

import dev.tieout.testservers.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A schema of small tables, in one command and in one command each. */
record ManyTables(Workshop workshop) {
  private static final int TABLES = 300;
  private static final int FEW = 30;
  private static final int ROWS = 1000;
  private static final long GIGABIT = 1_000_000_000;
  private static final Duration ROUND_TRIP = Duration.ofMillis(50);

  void run() throws IOException, InterruptedException {
    Path folder = workshop.newFolder();
    Invoices source = copies(workshop.mariaDb());
    Invoices target = copies(workshop.postgres());
    Files.writeString(
        folder.resolve("connections.yaml"),
        Command.connections(source.connection(), target.connection()));
    double discovery =
        Command.seconds(
            folder,
            "suite.yaml",
            "discover",
            "--connections",
            "connections.yaml",
            "source." + source.database().name(),
            "target.public");
    String few =
        IntStream.range(0, FEW).mapToObj(ManyTables::name).collect(Collectors.joining(","));
    double ofFew = Command.seconds(folder, "few.txt", "run", "suite.yaml", "--include", few);
    double ofAll = secondsToPass(folder);
    double singly = 0;
    for (int table = 0; table < TABLES; table++) {
      Files.writeString(folder.resolve("one.yaml"), Command.reconciliation(name(table), "id", ""));
      singly += Command.seconds(folder, "one.txt", "run", "one.yaml");
    }
    Workshop.print("discover: %.1f s", discovery);
    Workshop.print(
        "%d tables: %.1f s; %d tables: %.1f s, %.1f times as long",
        FEW, ofFew, TABLES, ofAll, ofAll / ofFew);
    Workshop.print(
        "one command each: %.1f s; one command takes %.3f of that", singly, ofAll / singly);
  }

  /** With each database in turn at the far end of a link. */
  void overDistance() throws IOException, InterruptedException {
    Invoices source = copies(workshop.mariaDb());
    Invoices target = copies(workshop.postgres());
    String tables = Command.reconciliations(IntStream.range(0, TABLES).mapToObj(ManyTables::name));
    for (Invoices far : List.of(source, target)) {
      try (ThrottledProxy link = new ThrottledProxy(far.database().port(), GIGABIT, ROUND_TRIP)) {
        Function<Invoices, String> connection =
            side -> side.equals(far) ? side.connection(link.port(), 8) : side.connection();
        Path folder = workshop.newFolder();
        Files.writeString(
            folder.resolve("suite.yaml"),
            Command.connections(connection.apply(source), connection.apply(target)) + tables);
        Workshop.print(
            "%d tables, %s %d ms away: %.1f s",
            TABLES, far.engine(), ROUND_TRIP.toMillis(), secondsToPass(folder));
      }
    }
  }

  private static double secondsToPass(Path folder) throws IOException, InterruptedException {
    double seconds = Command.seconds(folder, "all.txt", "run", "suite.yaml");
    Workshop.check(
        Files.readString(folder.resolve("all.txt")).contains(TABLES + " passed"),
        "every table passes");
    return seconds;
  }

  private static Invoices copies(TestDatabase database) {
    Invoices original = Invoices.create(database, ROWS, Invoices.Key.PLAIN);
    for (int table = 0; table < TABLES; table++) {
      database.execute(
          "CREATE TABLE %s AS SELECT * FROM invoices; ALTER TABLE %1$s ADD PRIMARY KEY (id)"
              .formatted(name(table)));
    }
    original.drop();
    return original;
  }

  private static String name(int table) {
    return "invoices_" + table;
  }
}
