package dev.tieout.bench;

import dev.tieout.testservers.TestDatabase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Runs through the services. */
record Workers(Workshop workshop) {
  private static final int SLEEPY_ROWS = 400_000;

  /** One row in 200 sleeps for 80 ms, so a side takes 160 s of waiting and hardly any work. */
  private static final String SLEEPY_VIEW =
      "CREATE VIEW sleepy AS SELECT * FROM invoices WHERE id % 200 > 0 OR pg_sleep(0.08) IS NOT NULL";

  void againstCommandLine() throws IOException, InterruptedException {
    Invoices source = Invoices.create(workshop.postgres(), Ratios.ROWS, Invoices.Key.PLAIN);
    for (TestDatabase database : List.of(workshop.postgres(), workshop.mariaDb())) {
      Invoices target = Invoices.create(database, Ratios.ROWS, Invoices.Key.PLAIN);
      long changed = target.change(20);
      double local =
          Command.local(workshop, source.connection(), target.connection(), "id")
              .best(2, changed)
              .seconds();
      try (Stack stack =
          new Stack(workshop, Command.connections(source.connection(), target.connection()), 2)) {
        double served =
            stack.command(Command.reconciliation("invoices", "id", "")).best(3, changed).seconds();
        Workshop.print(
            "postgres to %s, %d rows differ: command line %.1f s, services %.1f s (1.3 times and 2 s is %.1f s)",
            target.engine(), changed, local, served, 1.3 * local + 2);
      }
      target.drop();
    }
    source.drop();
  }

  void scaling() throws IOException, InterruptedException {
    List<String> connections = new ArrayList<>();
    for (TestDatabase database : List.of(workshop.postgres(), workshop.postgres())) {
      connections.add(
          Invoices.create(database, SLEEPY_ROWS, Invoices.Key.PLAIN)
              .connection(database.port(), 32));
      database.execute(SLEEPY_VIEW);
    }
    double alone = 0;
    for (int workers : List.of(1, 4)) {
      try (Stack stack =
          new Stack(
              workshop, Command.connections(connections.get(0), connections.get(1)), workers)) {
        String small = "bisection: {threshold: 500}";
        stack
            .command(Command.reconciliation("invoices", "id", small))
            .best(1, 0); // warms every worker
        double seconds =
            stack.command(Command.reconciliation("sleepy", "id", "")).best(1, 0).seconds();
        alone = workers == 1 ? seconds : alone;
        Workshop.print(
            "%d workers: %.1f s, %.2f times as fast as one", workers, seconds, alone / seconds);
      }
    }
  }
}
