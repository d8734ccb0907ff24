package dev.tieout.bench;

import dev.tieout.core.json.Json;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.testservers.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;

/** {@code diff URL URL} on many small tables, each with a counter, an index and a foreign key. */
record Migration(Workshop workshop) {
  private static final int ROWS = 100;

  void run() throws IOException, InterruptedException, SQLException {
    for (int tables : List.of(100, 1000)) {
      TestDatabase old = workshop.mariaDb();
      TestDatabase moved = workshop.postgres();
      for (int table = 0; table < tables; table++) {
        create(table, old, moved);
      }
      Path folder = workshop.newFolder();
      String source = old.url();
      String target = moved.url();
      long before = statements(old);
      double ofStructure =
          Command.seconds(
              folder,
              "structure.json",
              "diff",
              source,
              target,
              "--mode",
              "structure",
              "-o",
              "json");
      long heard = statements(old) - before;
      ReconciliationReport structure =
          Json.read(Files.readString(folder.resolve("structure.json")), RunReport.class)
              .reconciliations()
              .get(0);
      double[] times = new double[3];
      for (int run = 0; run < times.length; run++) {
        times[run] = Command.seconds(folder, "all.txt", "diff", source, target);
      }
      Workshop.check(
          Files.readString(folder.resolve("all.txt"))
              .contains(String.format(Locale.ROOT, "%,d passed", tables + 1)),
          "every table passes");
      Workshop.print(
          "%d tables: %.1f s; the structure alone %.1f s, in %d and %d queries; MariaDB heard %d statements",
          tables,
          Workshop.median(times),
          ofStructure,
          structure.source().queries(),
          structure.target().queries(),
          heard);
    }
  }

  private static void create(int table, TestDatabase old, TestDatabase moved) {
    String script =
        """
        CREATE TABLE t%1$d (id %3$s PRIMARY KEY, parent int REFERENCES t%2$d (id), name varchar(40) NOT NULL, amount decimal(9, 2) DEFAULT 0);
        CREATE INDEX by_parent_%1$d ON t%1$d (parent);
        INSERT INTO t%1$d (parent, name, amount) SELECT 1, concat('name ', seq), seq * 1.25 FROM %4$s""";
    int parent = table - table % 10;
    old.execute(script.formatted(table, parent, "int AUTO_INCREMENT", "seq_1_to_" + ROWS));
    moved.execute(
        script.formatted(table, parent, "serial", "generate_series(1, " + ROWS + ") seq"));
  }

  /** Counted by the server, so those that the driver sends for its metadata are there too. */
  private static long statements(TestDatabase mariaDb) throws SQLException {
    try (Connection connection = mariaDb.connect();
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("SHOW GLOBAL STATUS LIKE 'Questions'")) {
      row.next();
      return row.getLong(2);
    }
  }
}
