package dev.tieout.bench;

import dev.tieout.testservers.TestDatabase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** Runs through the services. */
record Workers(Workshop workshop) {
  private static final int SLEEPY_ROWS = 400_000;

  private static final int RAISE_AFTER_SECONDS = 3;

  /** One row in 200 sleeps for 80 ms, so a side takes 160 s of waiting and hardly any work. */
  private static final String SLEEPY_VIEW =
      "CREATE VIEW sleepy AS SELECT * FROM invoices WHERE account % 200 > 0 OR pg_sleep(0.08) IS NOT NULL";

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

  void scaling() throws Exception {
    List<String> sides = new ArrayList<>();
    for (TestDatabase database : List.of(workshop.postgres(), workshop.postgres())) {
      sides.add(
          Invoices.create(database, SLEEPY_ROWS, Invoices.Key.TEXT)
              .connection(database.port(), 32));
      database.execute(SLEEPY_VIEW, "CREATE VIEW drowsy AS SELECT * FROM sleepy WHERE id < '4'");
    }
    String connections = Command.connections(sides.get(0), sides.get(1));
    double alone;
    try (Stack stack = new Stack(workshop, connections, 1)) {
      Command sleepy = warmedSleepyRun(stack);
      alone = sleepy.best(1, 0).seconds();
      Workshop.print("1 worker: %.1f s", alone);
      FutureTask<Double> raise =
          new FutureTask<>(
              () -> {
                TimeUnit.SECONDS.sleep(RAISE_AFTER_SECONDS);
                return stack.setWorkers(4);
              });
      new Thread(raise).start();
      double seconds = sleepy.best(1, 0).seconds();
      Workshop.print(
          "1 worker, raised to 4 after %d s: %.1f s, %.2f times as fast as one; the command took %.1f s",
          RAISE_AFTER_SECONDS, seconds, alone / seconds, raise.get());
    }
    try (Stack stack = new Stack(workshop, connections, 4)) {
      double seconds = warmedSleepyRun(stack).best(1, 0).seconds();
      Workshop.print("4 workers: %.1f s, %.2f times as fast as one", seconds, alone / seconds);
    }
  }

  private static Command warmedSleepyRun(Stack stack) throws IOException, InterruptedException {
    // Enough tasks for every worker to get some.
    stack.command(Command.reconciliation("drowsy", "id", "")).best(1, 0);
    return stack.command(Command.reconciliation("sleepy", "id", ""));
  }
}
