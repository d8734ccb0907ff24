package dev.tieout.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tieout.core.json.Json;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Summary;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs {@code tieout run} on one pair of tables, from outside, as a user would. */
record Command(
    Workshop workshop, String suite, List<String> flags, Map<String, String> environment) {
  static final Path HOME = Path.of("dist/target/tieout").toAbsolutePath();
  static final String TIEOUT = HOME.resolve("bin/tieout").toString();

  private static final Pattern PEAK_KILOBYTES = Pattern.compile("VmHWM:\\s*(\\d+)");

  /** The wall time and peak resident memory of a run. The memory is known on Linux only. */
  record Timed(double seconds, long megabytes, ReconciliationReport report) {
    Timed expecting(long differences) {
      Summary summary = report.rows().summary();
      Workshop.check(
          summary != null && summary.differences() == differences,
          differences + " differences, not " + summary + " " + report.error());
      return this;
    }

    String method() {
      return requireNonNull(report.terms().strategy()).method();
    }
  }

  static String connections(String source, String target) {
    return "connections: {source: " + source + ", target: " + target + "}\n";
  }

  static String reconciliation(String table, String key, String more) {
    return """
        reconciliations:
          invoices:
            source: {connection: source, table: %1$s}
            target: {connection: target, table: %1$s}
            key_columns: [%2$s]
            %3$s
        """
        .formatted(table, key, more);
  }

  /** One for each table, by its {@code id}. */
  static String reconciliations(Stream<String> tables) {
    return tables
        .map(
            "  %1$s: {source: {connection: source, table: %1$s}, target: {connection: target, table: %1$s}, key_columns: [id]}\n"
                ::formatted)
        .collect(joining("", "reconciliations:\n", ""));
  }

  static Command local(Workshop workshop, String source, String target, String key) {
    String suite = connections(source, target) + reconciliation("invoices", key, "");
    return new Command(workshop, suite, List.of(), Map.of());
  }

  /** Times any command in the folder, where its output goes to the named file. */
  static double seconds(Path folder, String output, String... arguments)
      throws IOException, InterruptedException {
    ProcessBuilder command =
        new ProcessBuilder(TIEOUT)
            .directory(folder.toFile())
            .redirectOutput(folder.resolve(output).toFile())
            .redirectError(Redirect.INHERIT);
    command.command().addAll(List.of(arguments));
    long start = System.nanoTime();
    Workshop.check(command.start().waitFor() == 0, "tieout " + arguments[0] + " succeeds");
    return Workshop.secondsSince(start);
  }

  /** The fastest of some runs, with the most memory that any of them took. */
  Timed best(int runs, long differences) throws IOException, InterruptedException {
    Timed best = once().expecting(differences);
    for (int run = 1; run < runs; run++) {
      Timed next = once().expecting(differences);
      best =
          new Timed(
              Math.min(best.seconds(), next.seconds()),
              Math.max(best.megabytes(), next.megabytes()),
              next.report());
    }
    return best;
  }

  Timed once() throws IOException, InterruptedException {
    Path folder = workshop.newFolder();
    Files.writeString(folder.resolve("suite.yaml"), suite);
    Path report = folder.resolve("report.json");
    List<String> arguments = new ArrayList<>(List.of("run", "suite.yaml"));
    arguments.addAll(flags);
    Cost cost = measure(folder, report, environment, arguments);
    RunReport run = Json.read(Files.readString(report), RunReport.class);
    return new Timed(cost.seconds(), cost.megabytes(), run.reconciliations().get(0));
  }

  record Cost(double seconds, long megabytes) {}

  /** Runs any command in the folder, with its JSON going to the file. */
  static Cost measure(
      Path folder, Path json, Map<String, String> environment, List<String> arguments)
      throws IOException, InterruptedException {
    ProcessBuilder command =
        new ProcessBuilder(TIEOUT, "-o", "json")
            .directory(folder.toFile())
            .redirectOutput(json.toFile())
            .redirectError(Redirect.INHERIT);
    command.command().addAll(1, arguments);
    command.environment().putAll(environment);
    long start = System.nanoTime();
    Process process = command.start();
    long kilobytes = 0;
    while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
      kilobytes = Math.max(kilobytes, peakKilobytes(process));
    }
    return new Cost(Workshop.secondsSince(start), kilobytes / 1024);
  }

  private static long peakKilobytes(Process process) {
    try {
      Matcher peak =
          PEAK_KILOBYTES.matcher(Files.readString(Path.of("/proc/" + process.pid(), "status")));
      return peak.find() ? Long.parseLong(peak.group(1)) : 0;
    } catch (IOException ended) {
      return 0;
    }
  }
}
