package dev.tieout.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What ten times the rows cost, in the usual case and in the two worst. */
record Growth(Workshop workshop) {
  private static final Invoices.Key ONE_KEY =
      new Invoices.Key("one key", "bigint", "1", "id", false);

  void run() throws IOException, InterruptedException {
    Map<String, Double> smaller = new HashMap<>();
    for (int rows : List.of(Ratios.ROWS / 10, Ratios.ROWS)) {
      for (Invoices.Key key : List.of(Invoices.Key.PLAIN, ONE_KEY)) {
        Invoices source = Invoices.create(workshop.postgres(), rows, key);
        Invoices target = Invoices.create(workshop.postgres(), rows, key);
        Command command = Command.local(workshop, source.connection(), target.connection(), "id");
        for (int accounts :
            List.of(0, key.equals(ONE_KEY) ? Invoices.ACCOUNTS / 100 : Invoices.ACCOUNTS)) {
          long changed = accounts == 0 ? 0 : target.change(accounts);
          Command.Timed run = command.best(1, changed);
          String name = "%s, %.0f%% differ".formatted(key.name(), 100.0 * changed / rows);
          smaller.putIfAbsent(name, run.seconds());
          Workshop.print(
              "%-22s %8d rows: %5.1f s (%.1f times), %d MB",
              name,
              rows,
              run.seconds(),
              run.seconds() / requireNonNull(smaller.get(name)),
              run.megabytes());
        }
        source.drop();
        target.drop();
      }
    }
  }

  /** Identical tables of the usual size, and of ten times that. */
  void large() throws IOException, InterruptedException {
    double usual = 0;
    for (int rows : List.of(Ratios.ROWS, Ratios.ROWS * 10)) {
      List<Invoices> sides =
          List.of(workshop.postgres(), workshop.postgres()).parallelStream()
              .map(database -> Invoices.create(database, rows, Invoices.Key.PLAIN))
              .toList();
      Command.Timed run =
          Command.local(workshop, sides.get(0).connection(), sides.get(1).connection(), "id")
              .best(2, 0);
      usual = rows == Ratios.ROWS ? run.seconds() : usual;
      Workshop.print(
          "%8d rows: %5.1f s (%.1f times), %d MB",
          rows, run.seconds(), run.seconds() / usual, run.megabytes());
      sides.forEach(Invoices::drop);
    }
  }
}
