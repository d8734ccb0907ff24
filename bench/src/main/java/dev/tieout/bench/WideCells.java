package dev.tieout.bench;

import dev.tieout.core.json.Json;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.testservers.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Several tables at once whose cells would not all fit the heap together. */
record WideCells(Workshop workshop) {
  private static final int TABLES = 4;
  private static final int CELLS = 8;
  private static final int CELL_BYTES = 50_000_000;

  void run() throws IOException, InterruptedException {
    Invoices source = fill(workshop.postgres(), "text");
    for (Invoices target :
        List.of(fill(workshop.postgres(), "text"), fill(workshop.mariaDb(), "longtext"))) {
      target.database().execute("UPDATE wide_0 SET body = concat(body, '.') WHERE id = 1");
      Path folder = workshop.newFolder();
      Files.writeString(
          folder.resolve("suite.yaml"),
          Command.connections(source.connection(), target.connection())
              + Command.reconciliations(
                  IntStream.range(0, TABLES).mapToObj(table -> "wide_" + table)));
      Path report = folder.resolve("report.json");
      Command.Cost cost = Command.measure(folder, report, Map.of(), List.of("run", "suite.yaml"));
      List<Status> statuses =
          Json.read(Files.readString(report), RunReport.class).reconciliations().stream()
              .map(ReconciliationReport::status)
              .toList();
      Workshop.check(
          statuses.get(0) == Status.MISMATCHED
              && Collections.frequency(statuses, Status.PASSED) == TABLES - 1,
          "one mismatch, not " + statuses);
      Workshop.print(
          "%d tables of %d cells of %d MB, postgres to %s: %.1f s, %d MB",
          TABLES, CELLS, CELL_BYTES / 1_000_000, target.engine(), cost.seconds(), cost.megabytes());
    }
  }

  private static Invoices fill(TestDatabase database, String type) {
    for (int table = 0; table < TABLES; table++) {
      database.execute("CREATE TABLE wide_%d (id int PRIMARY KEY, body %s)".formatted(table, type));
      for (int id = 1; id <= CELLS; id++) {
        database.execute(
            "INSERT INTO wide_%1$d VALUES (%2$d, repeat('cell no. %2$d', %3$d))"
                .formatted(table, id, CELL_BYTES / 10));
      }
    }
    return new Invoices(database);
  }
}
