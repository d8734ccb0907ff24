package dev.tieout.bench;

import dev.tieout.testservers.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;

/** A run on two ten-row tables against the least that a Java program can do with them. */
record StartUp(Workshop workshop) {
  private static final int RUNS = 15;

  void run() throws IOException, InterruptedException {
    Invoices source = Invoices.create(workshop.postgres(), 10, Invoices.Key.PLAIN);
    Invoices target = Invoices.create(workshop.postgres(), 10, Invoices.Key.PLAIN);
    Command command = Command.local(workshop, source.connection(), target.connection(), "id");
    double[] bare = new double[RUNS];
    double[] tieout = new double[RUNS];
    for (int run = 0; run < RUNS; run++) {
      bare[run] = bareSeconds(source.database(), target.database());
      tieout[run] = command.once().expecting(0).seconds();
    }
    double ofBare = Workshop.median(bare);
    double ofTieout = Workshop.median(tieout);
    Workshop.print(
        "medians of %d: bare JDBC %.2f s, tieout %.2f s, ratio %.2f",
        RUNS, ofBare, ofTieout, ofTieout / ofBare);
  }

  private static double bareSeconds(TestDatabase source, TestDatabase target)
      throws IOException, InterruptedException {
    ProcessBuilder program =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            "bench/target/classes:" + Command.HOME.resolve("lib/postgresql.jar"),
            BareJdbc.class.getName(),
            source.user(),
            source.password(),
            source.jdbcUrl(),
            target.jdbcUrl());
    long start = System.nanoTime();
    Workshop.check(
        program.inheritIO().start().waitFor() == 0, "the bare program reads both tables");
    return Workshop.secondsSince(start);
  }
}
