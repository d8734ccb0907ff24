package dev.tieout.bench;

import dev.tieout.core.json.Json;
import dev.tieout.core.side.Both;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.localstack.Programs;
import dev.tieout.testservers.TestDatabase;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a comparison costs a server that has other work, and what a pace and a journal are worth.
 */
record BusyPrimary(Workshop workshop) {
  private static final Pattern THROUGHPUT = Pattern.compile("tps = ([\\d.]+)");
  private static final int ROUNDS = 3;
  private static final int ROUND_SECONDS = 15;

  /** With planning's rows, this reads the table in under five minutes. */
  private static final int GENTLE_RATE = Ratios.ROWS / 290;

  private static final int FLEET_RATE = Ratios.ROWS / 50;

  /** Turns with and without tieout alternate, since the machine's speed drifts. */
  void beside() throws Exception {
    Both<Invoices> tables = tables(Invoices.Key.PLAIN);
    TestDatabase shop = tables.source().database();
    pgbench(shop, "-i", "-s", "10");
    pgbench(shop, "-c", "4", "-T", "5");
    double alone = 0;
    double paced = 0;
    double unpaced = 0;
    for (int round = 0; round < ROUNDS; round++) {
      alone += throughput(shop) / ROUNDS;
      paced += throughputBeside(shop, suite(tables, GENTLE_RATE)) / ROUNDS;
      unpaced += throughputBeside(shop, suite(tables, 0)) / ROUNDS;
    }
    Workshop.print(
        "pgbench alone %.0f tps; at %d rows a second %.0f (%.0f%%); with no pace %.0f (%.0f%%)",
        alone, GENTLE_RATE, paced, 100 * paced / alone, unpaced, 100 * unpaced / alone);
    FutureTask<String> busy = new FutureTask<>(() -> pgbench(shop, "-c", "4", "-T", "290"));
    new Thread(busy).start();
    double seconds =
        new Command(workshop, suite(tables, GENTLE_RATE), List.of(), Map.of()).best(1, 0).seconds();
    busy.get();
    Workshop.print("the whole table at that pace, beside pgbench: %.0f s", seconds);
  }

  void fleet() throws Exception {
    for (Invoices.Key key : List.of(Invoices.Key.PLAIN, Invoices.Key.TEXT)) {
      Both<Invoices> tables = tables(key);
      try (Stack stack = new Stack(workshop, connections(tables, FLEET_RATE), 4)) {
        double seconds =
            stack.command(Command.reconciliation("invoices", "id", "")).best(1, 0).seconds();
        Workshop.print(
            "%s key, 4 workers, %d rows a second: %.1f s, which is %.0f a second (%.0f%%)",
            key.name(),
            FLEET_RATE,
            seconds,
            Ratios.ROWS / seconds,
            100.0 * Ratios.ROWS / seconds / FLEET_RATE);
      }
      tables.source().drop();
      tables.target().drop();
    }
  }

  void resume() throws Exception {
    resume(Invoices.Key.PLAIN, Ratios.ROWS, 2 * FLEET_RATE);
    resume(Invoices.Key.TEXT, Ratios.ROWS, 4 * FLEET_RATE);
    resume(Invoices.Key.PLAIN, Ratios.ROWS, 0);
    resume(Invoices.Key.PLAIN, 6 * Ratios.ROWS, 0);
  }

  private void resume(Invoices.Key key, int rows, int rate) throws Exception {
    Both<Invoices> tables = Both.from(side -> Invoices.create(workshop.postgres(), rows, key));
    long changed = tables.target().change(20);
    String suite = suite(tables, rate);
    double whole =
        new Command(workshop, suite, List.of(), Map.of())
            .best(rate == 0 ? 2 : 1, changed)
            .seconds();
    Path folder = workshop.newFolder();
    Process run = start(folder, suite);
    Workshop.check(
        !run.waitFor((long) (800 * whole), TimeUnit.MILLISECONDS), "a run that is still going");
    run.destroyForcibly().waitFor();
    Path json = folder.resolve("report.json");
    double rest = Command.measure(folder, json, Map.of(), List.of("resume", "latest")).seconds();
    new Command.Timed(
            rest, 0, Json.read(Files.readString(json), RunReport.class).reconciliations().get(0))
        .expecting(changed);
    Workshop.print(
        "%s key, %d rows, %s: whole %.1f s; killed at 80%%, resumed in %.1f s (%.0f%%)",
        key.name(),
        rows,
        rate == 0 ? "no pace" : rate + " a second",
        whole,
        rest,
        100 * rest / whole);
    tables.source().drop();
    tables.target().drop();
  }

  /** The journal has a thread of its own, whose processor time is its cost. Linux only. */
  void journal() throws Exception {
    Both<Invoices> tables =
        Both.from(
            side ->
                Invoices.create(
                    side.of(workshop.postgres(), workshop.mariaDb()),
                    Ratios.ROWS,
                    Invoices.Key.PLAIN));
    tables.target().change(Invoices.ACCOUNTS / 100);
    long start = System.nanoTime();
    Process run = start(workshop.newFolder(), suite(tables, 0));
    long nanos = 0;
    while (!run.waitFor(100, TimeUnit.MILLISECONDS)) {
      nanos = Math.max(nanos, journalNanos(run));
    }
    double seconds = Workshop.secondsSince(start);
    Workshop.print(
        "the journal took %.0f ms of one core in a run of %.1f s (%.1f%%)",
        nanos / 1e6, seconds, nanos / 1e7 / seconds);
  }

  private static long journalNanos(Process run) {
    try (DirectoryStream<Path> threads =
        Files.newDirectoryStream(Path.of("/proc/" + run.pid(), "task"))) {
      for (Path thread : threads) {
        if (Files.readString(thread.resolve("comm")).startsWith("tieout-journal")) {
          return Long.parseLong(Files.readString(thread.resolve("schedstat")).split(" ", 2)[0]);
        }
      }
      return 0;
    } catch (IOException | DirectoryIteratorException ended) {
      return 0;
    }
  }

  private Both<Invoices> tables(Invoices.Key key) {
    return Both.from(side -> Invoices.create(workshop.postgres(), Ratios.ROWS, key));
  }

  /** The comparison starts again whenever it ends. */
  private double throughputBeside(TestDatabase shop, String suite) throws Exception {
    Path folder = workshop.newFolder();
    Process run = start(folder, suite);
    TimeUnit.SECONDS.sleep(2);
    FutureTask<Double> measured = new FutureTask<>(() -> throughput(shop));
    new Thread(measured).start();
    while (!measured.isDone()) {
      run = run.waitFor(100, TimeUnit.MILLISECONDS) ? start(folder, suite) : run;
    }
    run.destroy();
    run.waitFor();
    return measured.get();
  }

  private static double throughput(TestDatabase shop) throws IOException, InterruptedException {
    Matcher found =
        THROUGHPUT.matcher(pgbench(shop, "-c", "4", "-T", Integer.toString(ROUND_SECONDS)));
    Workshop.check(found.find(), "pgbench's throughput");
    return Double.parseDouble(found.group(1));
  }

  private static String pgbench(TestDatabase shop, String... flags)
      throws IOException, InterruptedException {
    return Programs.run(
        Stream.of(Stream.of("pgbench"), Stream.of(flags), Stream.of(shop.url()))
            .flatMap(words -> words)
            .toList());
  }

  private static Process start(Path folder, String suite) throws IOException {
    Files.writeString(folder.resolve("suite.yaml"), suite);
    return new ProcessBuilder(Command.TIEOUT, "run", "suite.yaml")
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("output.txt").toFile())
        .start();
  }

  private static String suite(Both<Invoices> tables, int rate) {
    return connections(tables, rate) + Command.reconciliation("invoices", "id", "");
  }

  /** Only the source has the pace; 0 is none. */
  private static String connections(Both<Invoices> tables, int rate) {
    String pace = rate == 0 ? "{" : "{pace: {rows_per_second: " + rate + "}, ";
    return Command.connections(
        pace + tables.source().connection().substring(1), tables.target().connection());
  }
}
