package dev.tieout.bench;

import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.RepairEntry;
import dev.tieout.testservers.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * One row in fifty is wrong, all over the table: a tenth of them missing, a tenth extra and the
 * rest changed.
 */
record Repairs(Workshop workshop) {
  private static final int TENTH = Invoices.ACCOUNTS / 500;

  void run() throws IOException, InterruptedException {
    for (Invoices.Key key :
        List.of(
            Invoices.Key.PLAIN,
            new Invoices.Key("text", "varchar(32)", "md5(concat(n))", "id", true),
            new Invoices.Key("two columns", "bigint", "n", "account, id", true))) {
      Invoices source = Invoices.create(workshop.postgres(), Ratios.ROWS, key);
      source.database().execute("DELETE FROM invoices WHERE account < " + TENTH);
      for (TestDatabase database : List.of(workshop.postgres(), workshop.mariaDb())) {
        Invoices target = Invoices.create(database, Ratios.ROWS, key);
        database.execute(
            "DELETE FROM invoices WHERE account >= %d AND account < %d"
                .formatted(TENTH, 2 * TENTH));
        target.change(10 * TENTH);
        repair(source, target, key);
        target.drop();
      }
      source.drop();
    }
  }

  private void repair(Invoices source, Invoices target, Invoices.Key key)
      throws IOException, InterruptedException {
    Command compare =
        Command.local(workshop, source.connection(), target.connection(), key.columns());
    Path folder = workshop.newFolder();
    Path json = folder.resolve("output.json");
    Files.writeString(folder.resolve("suite.yaml"), compare.suite());
    Command.measure(folder, json, Map.of(), List.of("run", "suite.yaml"));
    long scanned = source.rowsScanned() + target.rowsScanned();
    Command.Cost cost =
        Command.measure(
            folder,
            json,
            Map.of(),
            List.of(
                "repair",
                "latest",
                "--apply",
                "--delete",
                "--undo",
                "undo.sql",
                "--max-rows",
                "110000"));
    scanned = source.rowsScanned() + target.rowsScanned() - scanned;
    RepairEntry.Counts counts = Json.read(Files.readString(json), RepairEntry.Counts.class);
    compare.once().expecting(0);
    Workshop.print(
        "%s key, to %s: %s in %.1f s, %d MB, %d rows scanned",
        key.name(), target.engine(), counts, cost.seconds(), cost.megabytes(), scanned);
  }
}
