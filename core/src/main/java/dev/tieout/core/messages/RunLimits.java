package dev.tieout.core.messages;

import dev.tieout.core.json.Json;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Suite;
import org.jspecify.annotations.Nullable;

/** What a run must keep to, beyond being a valid suite, to fit messages, indexes and heaps. */
public final class RunLimits {
  private static final int MEGABYTE = 1024 * 1024;
  private static final int RECONCILIATION_MEGABYTES = 1;
  private static final int RUN_MEGABYTES = 16;
  private static final int NAME_LENGTH = 500;
  private static final int SAMPLE_ROWS = 20_000;

  private RunLimits() {}

  /** Gives the characters that its reconciliations take in a message. */
  public static long check(Suite suite) {
    checkName("name", suite.name());
    long total = 0;
    for (Reconciliation reconciliation : suite.reconciliations()) {
      checkName("reconciliations", reconciliation.name());
      String field = "reconciliations." + reconciliation.name();
      for (Side side : Side.values()) {
        reconciliation
            .on(side)
            .each()
            .forEach(part -> checkName(field + "." + side + ".table", part.table()));
      }
      if (reconciliation.reporting().sampleLimit() > SAMPLE_ROWS) {
        throw new Refusal(
            400,
            (field + ".reporting.sample_limit: the services list at most " + SAMPLE_ROWS)
                + " rows in a report; --rows-out and /rows give every row");
      }
      int size = Json.write(reconciliation).length();
      total += size;
      checkSize(field, size, RECONCILIATION_MEGABYTES);
      checkSize("the suite", total, RUN_MEGABYTES);
    }
    return total;
  }

  public static void checkName(String field, @Nullable String name) {
    if (name != null && (name.length() > NAME_LENGTH || name.indexOf('\0') >= 0)) {
      throw new Refusal(
          400, field + ": a name has at most " + NAME_LENGTH + " characters, and no NUL");
    }
  }

  private static void checkSize(String what, long size, int megabytes) {
    if (size > (long) megabytes * MEGABYTE) {
      throw new Refusal(413, what + " is over " + megabytes + " MB with its defaults filled in");
    }
  }
}
