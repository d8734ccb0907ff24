package dev.tieout.bench;

import dev.tieout.testservers.TestDatabase;
import java.io.IOException;
import java.util.List;

/** Whole runs over the textbook checksum of the same tables. */
record Ratios(Workshop workshop) {
  static final int ROWS = Integer.parseInt(System.getenv().getOrDefault("ROWS", "5000000"));

  /** Bounds on the account that change no row, about a hundred, and one in a hundred. */
  private static final List<Integer> CHANGES =
      List.of(0, 100 * 1000 / (ROWS / 1000), Invoices.ACCOUNTS / 100);

  private static final String AS_UUID =
      "concat(substr(md5(concat(n)), 1, 8), '-0000-4000-8000-', lpad(concat(n), 12, '0'))";

  private static final List<Invoices.Key> OTHER_KEYS =
      List.of(
          Invoices.Key.TEXT,
          new Invoices.Key("uuid", "uuid", AS_UUID, "id", true),
          new Invoices.Key("composite", "bigint", "n", "account, id", true),
          new Invoices.Key("sparse", "bigint", "n * n * 300000", "id", true),
          new Invoices.Key("no index", "bigint", "n", "id", false));

  void plainKey() throws IOException, InterruptedException {
    measure(Invoices.Key.PLAIN, 2);
  }

  void otherKeys() throws IOException, InterruptedException {
    for (Invoices.Key key : OTHER_KEYS) {
      measure(key, 1);
    }
  }

  private void measure(Invoices.Key key, int runs) throws IOException, InterruptedException {
    Invoices source = Invoices.create(workshop.postgres(), ROWS, key);
    for (TestDatabase database : List.of(workshop.postgres(), workshop.mariaDb())) {
      Invoices target = Invoices.create(database, ROWS, key);
      double textbook = Double.MAX_VALUE;
      for (int run = 0; run < runs; run++) {
        textbook = Math.min(textbook, Invoices.textbookSeconds(source, target));
      }
      Workshop.print(
          "%s key, postgres to %s: textbook %.1f s", key.name(), target.engine(), textbook);
      Command command =
          Command.local(workshop, source.connection(), target.connection(), key.columns());
      for (int accounts : CHANGES) {
        long changed = accounts == 0 ? 0 : target.change(accounts);
        Command.Timed run = command.best(runs, changed);
        Workshop.print(
            "  %6d rows differ: %5.1f s, ratio %.2f, %d MB, %s, %d queries a side",
            changed,
            run.seconds(),
            run.seconds() / textbook,
            run.megabytes(),
            run.method(),
            run.report().target().queries());
      }
      target.drop();
    }
    source.drop();
  }
}
