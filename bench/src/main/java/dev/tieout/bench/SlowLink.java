package dev.tieout.bench;

import java.io.IOException;
import java.time.Duration;

/** Equal tables on two engines, each behind a link of 20 Mbit/s. */
record SlowLink(Workshop workshop) {
  private static final long BITS_PER_SECOND = 20_000_000;

  /** A row as text, the smallest form in which either engine sends it. */
  private static final int BYTES_PER_ROW = 75;

  void run() throws IOException, InterruptedException {
    Invoices source = Invoices.create(workshop.postgres(), Ratios.ROWS, Invoices.Key.PLAIN);
    Invoices target = Invoices.create(workshop.mariaDb(), Ratios.ROWS, Invoices.Key.PLAIN);
    double textbook =
        Math.min(
            Invoices.textbookSeconds(source, target), Invoices.textbookSeconds(source, target));
    int runs = 2;
    try (ThrottledProxy toSource =
            new ThrottledProxy(source.database().port(), BITS_PER_SECOND, Duration.ZERO);
        ThrottledProxy toTarget =
            new ThrottledProxy(target.database().port(), BITS_PER_SECOND, Duration.ZERO)) {
      Command.Timed run =
          Command.local(
                  workshop,
                  source.connection(toSource.port(), 8),
                  target.connection(toTarget.port(), 8),
                  "id")
              .best(runs, 0);
      double moved = (double) (toSource.bytes() + toTarget.bytes()) / runs;
      Workshop.print(
          "textbook %.1f s, tieout %.1f s, ratio %.2f, %s; %.1f MB moved, %.2f%% of the tables",
          textbook,
          run.seconds(),
          run.seconds() / textbook,
          run.method(),
          moved / 1e6,
          100 * moved / (2.0 * Ratios.ROWS * BYTES_PER_ROW));
    }
    source.drop();
    target.drop();
  }
}
